import { WorkflowEntrypoint } from "cloudflare:workers";

export class RunWorkflow extends WorkflowEntrypoint<Env> {
  override async run(): Promise<void> {}
}

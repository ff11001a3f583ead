import { WorkflowEntrypoint } from "cloudflare:workers";

export class ImportWorkflow extends WorkflowEntrypoint<Env> {
  override async run(): Promise<void> {}
}

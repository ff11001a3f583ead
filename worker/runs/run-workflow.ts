import { WorkflowEntrypoint, type WorkflowEvent, type WorkflowStep } from "cloudflare:workers";
import { runInstance, type InstanceParams } from "./instance.ts";

/** One stretch of a run. A run goes on in a new instance after a pause, a wait or a stall, and before any limit (R4). */
export class RunWorkflow extends WorkflowEntrypoint<Env, InstanceParams> {
  override run({ payload }: WorkflowEvent<InstanceParams>, step: WorkflowStep): Promise<void> {
    return runInstance(this.env, payload, step);
  }
}

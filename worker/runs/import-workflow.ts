import { WorkflowEntrypoint, type WorkflowEvent, type WorkflowStep } from "cloudflare:workers";
import { workspaceOf } from "../objects/stubs.ts";
import { Refusal } from "../pipeline/refusal.ts";
import { ImportReading } from "../storage/datasets/import-reading.ts";

const STEP = { retries: { limit: 5, delay: "2 seconds", backoff: "exponential" }, timeout: "30 minutes" } as const;

/** Reads one large file into a dataset, a stretch in each step. */
export class ImportWorkflow extends WorkflowEntrypoint<Env, { workspace: string; id: string }> {
  override async run(
    { payload: { workspace, id } }: WorkflowEvent<{ workspace: string; id: string }>,
    step: WorkflowStep,
  ): Promise<void> {
    const { imports } = workspaceOf(this.env, workspace);
    const file = await step.do("find", STEP, async () => (await imports.get(id)).file);
    const reading = new ImportReading(this.env, workspace, id);

    /** A refusal is the import's end. Any other error has the step tried again. */
    const attempt = (name: string, work: () => Promise<number | null>) =>
      step.do(name, STEP, () =>
        work().catch(async (error: unknown) => {
          await reading.close();
          if (!(error instanceof Refusal)) throw error;
          await imports.fail(id, error.body);
          return null;
        }),
      );

    let stored = await attempt("download", () => reading.download());
    for (let count = 1; stored !== null; count++) {
      const before: number = stored;
      stored = await attempt(`read ${count}`, () => reading.advance(before));
    }
    await step.do("sweep", STEP, () => imports.sweep(id, file));
  }
}

import type { Runtime } from "../engine/stage.ts";

type Reach = Pick<Runtime, "store" | "files" | "models">;

/** Counts each subrequest, since a Workflow has a limit on them over its whole instance. */
export function metered(meter: { subrequests: number }, { store, files, models }: Reach): Reach {
  const counted = <T>(result: T): T => {
    meter.subrequests++;
    return result;
  };
  return {
    store: { read: (span) => counted(store.read(span)), write: (bytes) => counted(store.write(bytes)) },
    files: { read: (...args) => counted(files.read(...args)), write: (...args) => counted(files.write(...args)) },
    models() {
      const client = models();
      return {
        forRow(...args) {
          const row = client.forRow(...args);
          return {
            ask: (request, read) => counted(row.ask(request, read)),
            embed: (model, texts) => counted(row.embed(model, texts)),
          };
        },
      };
    },
  };
}

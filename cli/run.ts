import { createHash } from "node:crypto";
import { createWriteStream, mkdirSync, renameSync, rmSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { pipeline } from "node:stream/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { isGoing } from "../web/src/lib/runs/run.ts";
import { ApiError } from "../web/src/lib/api/client.ts";
import { Unreachable, type Api } from "./api.ts";
import { Progress, type Run } from "./progress.ts";
import { failureOf, setStage, type StageOptions } from "./stage.ts";

interface RunOptions extends StageOptions {
  out: string;
  format: "jsonl" | "csv" | "parquet" | "zip";
  budget?: number;
  limit?: number;
}

const EXIT_STATUS: Partial<Record<Run["status"], number>> = {
  succeeded: 0,
  partial: 2,
  paused: 3,
  failed: 4,
  cancelled: 5,
};

/** A run outlives a deploy or a dropped connection, so its watcher is patient too. */
const PATIENCE_MS = 120_000;

/** Keeps the replies that were paid for, so that the same command goes on where it stopped (R7). */
function cacheFor(out: string): string {
  const name = createHash("sha256").update(resolve(out)).digest("hex").slice(0, 16);
  return join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "sluice", name);
}

async function watch(api: Api, started: Run): Promise<Run> {
  const progress = new Progress();
  let [run, heardAt] = [started, Date.now()];
  for (let pause = 10; isGoing(run); pause = Math.min(pause * 1.2, 250)) {
    progress.show(run);
    await sleep(pause);
    try {
      [run, heardAt] = [await api.call("GET W/runs/:run", { run: run.id }), Date.now()];
    } catch (error) {
      const passing = error instanceof Unreachable || (error instanceof ApiError && error.status >= 500);
      if (!passing || Date.now() - heardAt > PATIENCE_MS) throw error;
    }
  }
  progress.end(run);
  return run;
}

/** A file appears whole or not at all. */
async function save({ body }: Response, file: string): Promise<void> {
  await pipeline(body ?? [], createWriteStream(`${file}.part`, { highWaterMark: 2 ** 22 }));
  renameSync(`${file}.part`, file);
  console.log(file);
}

async function saveRows(api: Api, { id: run, outputs, nodes }: Run, { out, format }: RunOptions): Promise<void> {
  const download = "GET W/runs/:run/nodes/:node/download";
  for (const node of outputs)
    await save(await api.open(download, { run, node, format }), join(out, `${node}.${format}`));
  for (const [node, { failed }] of Object.entries(nodes)) {
    const file = join(out, `${node}.failed.jsonl`);
    if (failed > 0) await save(await api.open(download, { run, node, rows: "failed" }), file);
    else rmSync(file, { force: true });
  }
}

/** Runs a pipeline to its end, or until it pauses. Gives the exit status. */
export async function run(file: string, options: RunOptions): Promise<number> {
  const { out, server, models, budget, limit } = options;
  await using undo = new AsyncDisposableStack();
  const { api, document } = await setStage(file, { ...options, data: models && cacheFor(out) }, undo, {
    everything: true,
  });
  const { problems } = await api.call("POST W/validate", document);
  if (problems.length > 0) throw failureOf(file, problems, options);
  mkdirSync(out, { recursive: true });
  const { id } = await api.call("POST W/pipelines", document);
  const remove = () => api.call("DELETE W/pipelines/:pipeline", { pipeline: id });
  const started = await api
    .call("POST W/pipelines/:pipeline/runs", { pipeline: id, budget, limit })
    .catch(async (error: unknown) => {
      await remove();
      throw error;
    });

  if (server) {
    // Ctrl-C must not leave a run spending on the server.
    let cancelling: Promise<unknown> | undefined;
    const cancel = () =>
      (cancelling ??= api.call("POST W/runs/:run/cancel", { run: started.id }).catch(() => process.exit(130)));
    process.on("SIGINT", cancel).on("SIGTERM", cancel);
  }
  const ended = await watch(api, started);
  const { status } = ended;
  if (status === "succeeded" || status === "partial") await saveRows(api, ended, options);
  if (!server) {
    if (status === "paused")
      console.error(
        "Nothing was written. Mend the cause and run the command again: replies that were paid for are reused.",
      );
  } else if (status === "paused" || status === "failed")
    console.error(`The run is kept: ${api.server}/w/${api.workspace}/runs/${ended.id}`);
  else await remove();
  return EXIT_STATUS[status] ?? 1;
}

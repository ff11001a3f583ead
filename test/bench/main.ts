import { mkdtempSync, rmSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { Argument, program } from "commander";
import { signUp } from "../support/client.ts";
import { freePort, startServer } from "../support/server.ts";
import { calls } from "./calls.ts";
import { chain } from "./chain.ts";
import { cleaning, million } from "./cleaning.ts";
import { editor } from "./editor.ts";
import { fileLimits, formats, largeImport } from "./formats.ts";
import { edits, previews } from "./latency.ts";
import { median, report } from "./measure.ts";
import { modelWork, pdfWork, vectorWork } from "./model-operators.ts";
import { operatorWork } from "./operators.ts";
import { command, service } from "./service.ts";

async function chains({ url, repeats }) {
  for (const [told, least] of [
    [true, 0.85],
    [false, 0.7],
  ] as const) {
    const tries = [];
    for (let attempt = 0; attempt < repeats; attempt++) tries.push(await chain({ url, told }));
    const of = (name: string) => median(tries.map((each) => each[name]));
    const figure = `${of("seconds").toFixed(1)} s, ${of("share").toFixed(2)} of the floor's rate`;
    report(`chain, ${told ? "told" : "not told"} the limit`, figure, String(least), of("share") >= least);
    report("", `${of("callsAfterEdit")} calls after an edit to the last prompt`, "600", of("callsAfterEdit") === 600);
  }
}

const WORKLOADS = {
  clean: (bench) => cleaning("clean", bench),
  near: (bench) => cleaning("near", bench),
  chain: chains,
  calls,
  preview: previews,
  edit: edits,
  million,
  operators: operatorWork,
  "model-operators": modelWork,
  vectors: vectorWork,
  pdf: pdfWork,
  formats,
  "file-limits": fileLimits,
  import: largeImport,
  service,
  command,
  editor,
};

/** Those with a target. */
const MAIN = ["clean", "near", "chain", "preview", "edit", "million"];

const CAPPED = { MINIFLARE_WORKERD_V8_FLAGS: "--max-old-space-size=64 --max-semi-space-size=4" };

program
  .name("npm run bench --")
  .description("Times workloads on fresh seeds, each on a server of its own, and checks their output.")
  .addArgument(new Argument("[workloads...]", `by default ${MAIN.join(", ")}`).choices(Object.keys(WORKLOADS)))
  .option("--all", "every workload")
  .option("--baseline <command>", "a peer, called as `COMMAND pandas|datasketch IN OUT`, that prints its seconds")
  .option("--repeats <number>", "tries, of which the median is shown", Number, 3)
  .option("--rows <number>", "another size of corpus", Number)
  .parse();

console.log(`${cpus().length} × ${cpus()[0].model}, Node ${process.versions.node}`);
for (const name of program.opts().all ? Object.keys(WORKLOADS) : program.args.length > 0 ? program.args : MAIN) {
  const capped = ["million", "calls", "formats", "file-limits", "import"].includes(name);
  const inspectorPort = await freePort();
  const server = await startServer({
    env: { SLUICE_SKIP_WEB: name === "editor" ? "" : "1", ...(capped && CAPPED) },
    args: capped ? ["--inspector-port", String(inspectorPort)] : [],
  });
  const folder = mkdtempSync(join(tmpdir(), "sluice-bench-"));
  try {
    await WORKLOADS[name]({
      ...program.opts(),
      url: server.url,
      owner: await signUp(server),
      folder,
      inspectorPort,
      pid: server.pid,
    });
  } catch (error) {
    console.error(`${name} failed:`, error);
    process.exitCode = 1;
  } finally {
    await server.stop();
    rmSync(folder, { recursive: true });
  }
}

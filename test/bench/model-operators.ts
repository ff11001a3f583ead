import { PDFDocument } from "pdf-lib";
import { listOf, NUMBER } from "../../worker/fields/types.ts";
import { modelOperators } from "../../worker/operators/model-operators.ts";
import { parseParams } from "../../worker/pipeline/parameters.ts";
import { makeBook } from "../support/book.ts";
import { chain } from "../support/client.ts";
import { graph, planRun } from "../support/engine.ts";
import { report, timed } from "./measure.ts";

/** CPU seconds, which a busy machine changes less than it does the clock's. */
async function cpuSeconds(work: () => unknown): Promise<string> {
  const start = process.cpuUsage();
  await work();
  const { user, system } = process.cpuUsage(start);
  return `${((user + system) / 1e6).toFixed(2)} s`;
}

/** Each operator's example on many rows, in the engine, with a model that answers at once. */
export async function modelWork({ rows = 100_000 }) {
  for (const { name, example } of modelOperators.filter((op) => op.example.replies)) {
    const forRow = () => {
      const replies = [...example.replies];
      return { ask: async (_, read) => read({ text: replies.shift() }), embed: async () => [JSON.parse(replies[0])] };
    };
    const pipeline = graph(
      ["in", "dataset", { dataset: "in" }],
      [name, name, { ...example.params, model: "m" }, "in"],
      ["out", "output", {}, name],
    );
    const figures = [];
    for (const count of [1000, rows]) {
      const run = await planRun(pipeline, { in: Array(count).fill(example.input[0]) }, { models: { forRow } });
      figures.push(`${count} rows ${await cpuSeconds(run.go)}`);
      if (run.nodes()[name].out !== count * example.output.length) throw new Error(`${name} lost rows.`);
    }
    report(name, figures.join(", "));
  }
}

/** At their limits, on vectors that share a direction as real embeddings do, and of which none is a duplicate. */
export async function vectorWork() {
  const input = [{ name: "embedding", type: listOf(NUMBER) }];
  const logicOf = (name, params) => {
    const op = modelOperators.find((each) => each.name === name);
    return op.logic(parseParams(op, params), { input, inputAt: () => input });
  };
  for (const dimensions of [384, 1536]) {
    const row = () => ({ embedding: Array.from({ length: dimensions }, () => Math.random() - 0.3) });
    for (const [name, params] of [
      ["dedup_semantic", {}],
      ["diverse_sample", { n: 500 }],
    ]) {
      const logic = logicOf(name, params);
      const keys = Array.from({ length: logic.maxRows }, () => logic.key(row()));
      const figures = [
        await cpuSeconds(() => logic.select(keys.slice(0, 1000))),
        await cpuSeconds(() => logic.select(keys)),
      ];
      report(`${name}, ${dimensions}`, `1000 rows ${figures[0]}, ${keys.length} rows ${figures[1]}`);
    }
    const logic = logicOf("retrieve", {});
    for (let count = 0; count < logic.maxRows; count++) logic.add(row());
    const queries = Array.from({ length: 200 }, row);
    report(
      `retrieve, ${dimensions}`,
      `200 rows in ${logic.maxRows}: ${await cpuSeconds(() => queries.map(logic.row))}`,
    );
  }
}

/** One long PDF, and many short ones, through the server. */
export async function pdfWork({ owner }) {
  const { book, key } = await makeBook();
  const [source, long] = [await PDFDocument.load(book), await PDFDocument.create()];
  while (long.getPageCount() < 1000)
    for (const page of await long.copyPages(source, source.getPageIndices())) long.addPage(page);
  await owner.upload("long", await long.save(), "long.pdf");
  for (let file = 0; file < 100; file++) await owner.call(`POST W/datasets/short/files?filename=${file}.pdf`, key);
  for (const [dataset, figures] of [
    ["long", false],
    ["long", true],
    ["short", false],
  ]) {
    const document = chain(["in", "dataset", { dataset }], ["read", "read_document", { figures }], ["out", "output"]);
    const { id } = await owner.call("POST W/pipelines", document);
    const [run, seconds] = await timed(() => owner.run(id));
    report(
      `read_document${figures ? ", figures" : ""}`,
      `${run.nodes.read.in} files, ${run.nodes.read.out} pages: ${seconds.toFixed(1)} s`,
    );
  }
}

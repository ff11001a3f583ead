import { execute } from "../../worker/engine/execute.ts";
import { memoryStore } from "../../worker/engine/in-memory.ts";
import { makeJob } from "../../worker/engine/job.ts";
import { Ledger } from "../../worker/engine/ledger.ts";
import { encodeLines } from "../../worker/engine/bytes.ts";
import { sinkOf } from "../../worker/engine/output.ts";
import { progressOf } from "../../worker/engine/progress.ts";
import { readPage, rowOf } from "../../worker/engine/table.ts";
import { Tables } from "../../worker/engine/tables.ts";
import { trace } from "../../worker/engine/trace.ts";
import { inferSchema } from "../../worker/fields/infer.ts";
import { operators as registry } from "../../worker/operators/index.ts";
import { describeProblem } from "../../worker/pipeline/problems.ts";
import { validate } from "../../worker/pipeline/validate.ts";

/** A document from `[id, op, params, ...ends]` entries. An end is `"node"`, or `"node>port"` to name the input port. */
export const graph = (...nodes) => ({
  name: "Test",
  nodes: nodes.map(([id, op, params = {}]) => ({ id, op, params })),
  edges: nodes.flatMap(([id, , , ...ends]) =>
    ends.map((end) => ({ from: end.split(">")[0], to: [id, ...end.split(">").slice(1)].join(".") })),
  ),
});

/** Models whose reply is what `answer(prompt, node)` gives or throws. */
export const scriptedModels = (answer) => ({
  forRow: (node, _row, record) => ({
    async ask(request, read) {
      const reply = { text: await answer(request.messages.at(-1).content, node) };
      record?.({ request, reply, cached: false, inputTokens: 1, outputTokens: 1, cost: null, milliseconds: 0 });
      return read(reply);
    },
  }),
});

/** Puts datasets, given as lists of rows, into a store in shards of `shardRows`, and checks a pipeline against them. */
export async function setUp(pipeline, rowsByName = {}, { shardRows = 1000, operators = registry } = {}) {
  const store = memoryStore();
  const datasets = [];
  for (const [name, rows] of Object.entries(rowsByName)) {
    const shards = [];
    for (let at = 0; at < rows.length; at += shardRows) {
      const lines = rows.slice(at, at + shardRows).map((row) => JSON.stringify(row));
      const bytes = encodeLines(lines);
      shards.push({ key: await store.write(bytes), rows: lines.length, bytes: bytes.length, exact: true });
    }
    datasets.push([name, { id: name, rows: rows.length, bytes: 0, fields: inferSchema(rows), shards }]);
  }
  const checked = validate(pipeline, operators, {
    datasets: datasets.map(([name, manifest]) => ({ name, ...manifest })),
    models: [{ name: "m", capabilities: ["text", "vision", "embeddings", "batch"] }],
  });
  return { pipeline, checked, datasets, store, operators };
}

/**
 * The engine in plain Node, with one model endpoint, `m`. Each call of `go` is a new instance that knows only the
 * stored results, as after a crash. `around` wraps each step.
 */
export async function planRun(pipeline, rowsByName, { limit, files, ...options } = {}) {
  const { checked, datasets, store, operators } = await setUp(pipeline, rowsByName, options);
  if (checked.problems.length > 0) throw new Error(checked.problems.map(describeProblem).join("\n"));
  const job = await makeJob(pipeline, checked, { datasets, limit, sample: false }, { operators, files });
  const stored = new Map();
  let ledger = new Ledger();
  const tables = new Tables(job, (sink) => ledger.parts(sink));
  const read = async (place) =>
    readPage(store, await (place.includes("!") ? tables.sink(place) : tables.leaving(place)), 0, Infinity);
  const rejects = async (node, kind) =>
    (await read(sinkOf(node, kind))).map((each) => ({ row: rowOf(each), reason: each.reason }));
  const run = {
    job,
    stored,
    store,
    async go({ models = options.models, signal = new AbortController().signal, around = (work) => work() } = {}) {
      ledger = new Ledger();
      for (const { stage, index, text } of stored.values()) ledger.set(stage, index, JSON.parse(text));
      const step = async (stage, index, work) => {
        const text = JSON.stringify(await around(work));
        stored.set(`${stage} ${index}`, { stage, index, text });
        return JSON.parse(text);
      };
      await execute(job, { store, operators, files, models: () => models, signal, step }, ledger);
      return run;
    },
    nodes: () => progressOf(job, ledger.stagesDone, ledger.counts()).nodes,
    rows: async (end) => (await read(end)).map(rowOf),
    ids: async (end) => (await read(end)).map(({ id }) => id),
    dropped: (node) => rejects(node, "dropped"),
    failed: (node) => rejects(node, "failed"),
    trace: async (node, offset) =>
      trace(
        job,
        { store, tables, partsOf: async (sink) => ledger.parts(sink) },
        node.split(/[.!]/)[0],
        (await read(node))[offset],
      ),
  };
  return run;
}

export const runEngine = async (pipeline, rowsByName, options) => (await planRun(pipeline, rowsByName, options)).go();

import { expect } from "vitest";
import { misfit } from "../../../worker/fields/misfit.ts";
import { operators } from "../../../worker/operators/index.ts";
import { inputsOf } from "../../../worker/pipeline/operator.ts";
import { parseParams } from "../../../worker/pipeline/parameters.ts";
import { graph, runEngine, setUp } from "../../support/engine.ts";

/** Gives the replies in order, a vector being one reply. */
export function replying(replies) {
  const next = () => replies.shift() ?? expect.fail("There are too few replies.");
  return {
    forRow: () => ({
      ask: async (_request, read) => read({ text: next() }),
      embed: async (_model, texts) => texts.map(() => JSON.parse(next())),
    }),
  };
}

/** One node, with a dataset at each input port and an output at each output port. */
function around(name, params, input) {
  const op = operators.get(name);
  const datasets = Array.isArray(input) ? { [inputsOf(op)[0]]: input } : (input ?? {});
  const ports = op.outputs?.(parseParams(op, params)) ?? ["out"];
  const feeds = Object.entries(datasets).map(([port]) =>
    port === "in" || !inputsOf(op).includes(port) ? `from_${port}` : `from_${port}>${port}`,
  );
  const pipeline = graph(
    ...Object.keys(datasets).map((port) => [`from_${port}`, "dataset", { dataset: port }]),
    ["node", name, params, ...feeds],
    ...ports.map((port) => [`to_${port}`, "output", {}, port === "out" ? "node" : `node.${port}`]),
  );
  return { pipeline, datasets, ports };
}

export async function problemsOf(name, params, input) {
  const { pipeline, datasets } = around(name, params, input);
  return (await setUp(pipeline, datasets)).checked.problems.map(({ message }) => message).join("\n");
}

const strays = (value, type) => {
  if (type.kind === "list" && value) return value.flatMap((item) => strays(item, type.item));
  if (type.kind !== "object" || !value) return [];
  return Object.keys(value).flatMap((key) => {
    const field = type.fields.find(({ name }) => name === key);
    return field ? strays(value[key], field.type) : [key];
  });
};

/** Runs one operator through the engine, and holds every row to the schema that the operator declared. */
export async function apply(name, params, input, options = { models: replying([]) }) {
  const { pipeline, ports, datasets: fed } = around(name, params, input);
  const datasets = options.datasets ?? fed;
  const run = await runEngine(pipeline, datasets, options);
  const { outputs } = (await setUp(pipeline, datasets)).checked.schemas.node;
  const byPort = {};
  for (const port of ports) {
    byPort[port] = await run.rows(`to_${port}`);
    for (const row of byPort[port]) {
      expect(misfit(row, outputs[port])).toBeUndefined();
      expect(strays(row, { kind: "object", fields: outputs[port] })).toEqual([]);
    }
  }
  const reasons = async (kind) => (await run[kind]("node")).map(({ reason }) => reason);
  const rows = ports.length > 0 ? byPort[ports[0]] : await run.rows("node");
  return { rows, ports: byPort, dropped: await reasons("dropped"), failed: await reasons("failed") };
}

/** The values of `text` that come out, for texts that go in. */
export async function onTexts(name, params, texts) {
  const result = await apply(
    name,
    { field: "text", ...params },
    texts.map((text) => ({ text })),
  );
  return { ...result, texts: result.rows.map(({ text }) => text) };
}

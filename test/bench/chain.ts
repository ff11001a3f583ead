import { chain as linear, signUp } from "../support/client.ts";
import { startServer } from "../support/server.ts";
import { startStandIn } from "../support/stand-in.ts";

const ROWS = 600;
const LIMIT = 64;
const MEDIAN_MS = 400;
const SIGMA = 0.7;

const latency = () =>
  MEDIAN_MS * Math.exp(SIGMA * Math.sqrt(-2 * Math.log(1 - Math.random())) * Math.cos(2 * Math.PI * Math.random()));

const generate = (id, field) => [id, "generate", { model: "main", prompt: `${id}: {{ ${field} }}`, as: id }];

/**
 * 600 rows through three `generate` nodes, against an endpoint that answers 429 above 64 calls at once. The floor is
 * the summed latency over 64. The clock runs from the request that starts the run until it is seen to have ended.
 */
export async function chain({ url, told }: { url: string; told: boolean }) {
  let summed = 0;
  const script = () => {
    const delay = latency();
    summed += delay;
    return { delay };
  };
  const [owner, standIn] = await Promise.all([signUp({ url }), startStandIn(script, { limit: LIMIT })]);
  try {
    await owner.upload(
      "rows",
      Array.from({ length: ROWS }, (_, n) => ({ text: `row ${n}` })),
    );
    await owner.call(
      "PUT W/models/main",
      standIn.endpoint({ maxConcurrency: told ? LIMIT : null, price: { input: 2, output: 10 } }),
    );
    const nodes = [generate("a", "text"), generate("b", "a"), generate("c", "b")];
    const { id } = await owner.call(
      "POST W/pipelines",
      linear(["rows", "dataset", { dataset: "rows" }], ...nodes, ["out", "output"]),
    );
    const timedRun = async (last) => {
      const [started, before] = [performance.now(), standIn.calls.length];
      const run = await owner.wait((await owner.call(`POST W/pipelines/${id}/runs`, {})).id, {
        every: 100,
        timeout: 300_000,
      });
      const seconds = (performance.now() - started) / 1000;
      const rows = await owner.rows(run.id, "out");
      const right = rows.every(({ c }, n) => c === `echo: ${last}: echo: b: echo: a: row ${n}`);
      if (rows.length !== ROWS || !right) throw new Error(`The run is ${run.status}, and its output is wrong.`);
      return { seconds, calls: standIn.calls.length - before };
    };

    const { seconds, calls } = await timedRun("c");
    const floor = summed / LIMIT / 1000;
    const { refused } = standIn;
    const mutations = [{ type: "set_params", id: "c", params: { prompt: "edited: {{ b }}" } }];
    await owner.call(`POST W/pipelines/${id}/mutations`, { mutations });
    const edited = await timedRun("edited");
    const cached = await timedRun("edited");
    return {
      seconds,
      floor,
      share: floor / seconds,
      calls,
      refused,
      callsAfterEdit: edited.calls,
      cachedSeconds: cached.seconds,
    };
  } finally {
    await standIn.stop();
  }
}

if (import.meta.main) {
  const server = await startServer();
  const results = [];
  for (let round = 0; round < Number(process.argv[2] ?? 3); round++) {
    for (const told of [true, false]) {
      const figures = Object.entries(await chain({ url: server.url, told }));
      results.push({ told, ...Object.fromEntries(figures.map(([name, value]) => [name, Number(value.toFixed(2))])) });
    }
  }
  console.table(results);
  await server.stop();
}

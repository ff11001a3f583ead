import { afterAll } from "vitest";
import { chain, signUp } from "./client.ts";
import { startStandIn } from "./stand-in.ts";

const standIns = [];
afterAll(() => Promise.all(standIns.splice(0).map((standIn) => standIn.stop())));

export const numbered = (count) => Array.from({ length: count }, (_, n) => ({ n, text: `row ${n}` }));

export const ASK = ["ask", "generate", { model: "main", prompt: "{{ text }}", as: "answer" }] as const;

export const asking = (params) => [ASK[0], ASK[1], { ...ASK[2], ...params }];

/** A new workspace whose pipeline sends `rows` through `nodes`, with a stand-in as the endpoint `main`. */
export async function modelPipeline({ rows = numbered(10), nodes = [ASK], script, endpoint, limit, url }: any = {}) {
  const [owner, standIn] = await Promise.all([signUp({ url }), startStandIn(script, { limit })]);
  standIns.push(standIn);
  await Promise.all([owner.upload("rows", rows), owner.call("PUT W/models/main", standIn.endpoint(endpoint))]);
  const { id } = await owner.call(
    "POST W/pipelines",
    chain(["rows", "dataset", { dataset: "rows" }], ...nodes, ["out", "output"]),
  );
  const P = `W/pipelines/${id}`;
  return {
    owner,
    standIn,
    P,
    start: async (body = {}) => (await owner.call(`POST ${P}/runs`, body)).id,
    edit: (params, node = "ask") =>
      owner.call(`POST ${P}/mutations`, { mutations: [{ type: "set_params", id: node, params }] }),
    /** Runs to a stop, and adds the calls that reached the stand-in meanwhile, and the output if there is one. */
    async run(body = {}, route = `POST ${P}/runs`) {
      const before = standIn.calls.length;
      const run = await owner.wait((await owner.call(route, body)).id);
      const output = ["succeeded", "partial"].includes(run.status) ? await owner.rows(run.id, "out") : undefined;
      return { ...run, output, calls: standIn.calls.slice(before) };
    },
    reasons: async (run, node = "ask") => (await owner.rows(run.id, node, "rows=failed")).map(({ reason }) => reason),
  };
}

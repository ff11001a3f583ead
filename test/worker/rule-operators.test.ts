import { expect, test } from "vitest";
import { ruleOperators } from "../../worker/operators/rule-operators.ts";
import { signUp } from "../support/client.ts";

const byPort = (rows, port) => Object.entries(Array.isArray(rows) ? { [port]: rows } : (rows ?? {}));

test("every rule operator's example gives its rows in the Worker, where libraries load another way", async () => {
  const [nodes, edges, expected] = [[], [], {}];
  for (const { name, example } of ruleOperators) {
    nodes.push({ id: name, op: name, params: example.params });
    for (const [port, rows] of byPort(example.input, "in")) {
      nodes.push({ id: `${name}_from_${port}`, op: "seed", params: { rows } });
      edges.push({ from: `${name}_from_${port}`, to: port === "in" ? name : `${name}.${port}` });
    }
    for (const [port, rows] of byPort(example.output, "out")) {
      nodes.push({ id: `${name}_to_${port}`, op: "output", params: {} });
      edges.push({ from: port === "out" ? name : `${name}.${port}`, to: `${name}_to_${port}` });
      expected[`${name}_to_${port}`] = rows;
    }
  }
  const owner = await signUp();
  const run = await owner.run((await owner.call("POST W/pipelines", { name: "Examples", nodes, edges })).id);
  expect(run.status).toBe("succeeded");
  for (const [node, rows] of Object.entries(expected)) expect(await owner.rows(run.id, node), node).toEqual(rows);
});

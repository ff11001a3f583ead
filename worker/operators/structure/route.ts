import { compileCondition } from "../../fields/expression/index.ts";
import { toPort } from "../../pipeline/logic.ts";
import { operator } from "../../pipeline/operator.ts";
import { condition } from "../../pipeline/params.ts";
import { bounded } from "../fields.ts";
import { byPort } from "./ports.ts";

const OTHER = "other";

export const route = operator({
  name: "route",
  family: "structure",
  summary: "Sends a row to the first port whose test is true, else to `other`.",
  details:
    "Connect a port as `node.port`. Each row leaves by exactly one. To send every row down two branches, connect both to the same port.",
  params: { routes: byPort(condition("The test."), "Each port's name and test, in order.") },
  outputs: ({ routes = {} }) => [...new Set([...Object.keys(routes), OTHER])],
  schema({ routes }, shaping) {
    if (Object.keys(routes).length === 0)
      shaping.unfinished("routes", "Add a port to `routes`: its name and its test.");
    return shaping.input;
  },
  example: {
    params: { routes: { good: "stars >= 4", poor: "stars <= 2" } },
    input: [{ stars: 5 }, { stars: 3 }, { stars: 1 }],
    output: { good: [{ stars: 5 }], poor: [{ stars: 1 }], other: [{ stars: 3 }] },
  },
  logic({ routes }, { input }) {
    const tests = Object.entries(routes).map(([port, source]) => ({ port, holds: compileCondition(source, input) }));
    return bounded((row) => toPort(tests.find(({ holds }) => holds(row))?.port ?? OTHER, row));
  },
});

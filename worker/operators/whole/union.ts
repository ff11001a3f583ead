import { operator } from "../../pipeline/operator.ts";

export const union = operator({
  name: "union",
  family: "structure",
  summary: "Puts the rows of any number of inputs one after another.",
  details: "Inputs come in the order of their edges. A field that some input lacks is null in that input's rows.",
  manyInputs: true,
  params: {},
  example: { params: {}, input: [{ text: "One" }, { text: "Two" }], output: [{ text: "One" }, { text: "Two" }] },
  logic: () => ({ kind: "pass" }),
});

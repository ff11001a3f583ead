import { operator } from "../../pipeline/operator.ts";
import { dataset as datasetName } from "../../pipeline/params.ts";

export const dataset = operator({
  name: "dataset",
  family: "io",
  summary: "Reads a dataset's rows.",
  details: "A run reads the version that was current when it started, whatever is uploaded later.",
  inputs: [],
  params: { dataset: datasetName("The dataset's name.") },
  schema: ({ dataset: name }, { catalog }) => catalog.datasets.find((each) => each.name === name)?.fields ?? [],
  example: { params: { dataset: "reviews" }, input: [{ text: "Works well" }], output: [{ text: "Works well" }] },
  logic: ({ dataset: name }) => ({ kind: "dataset", name }),
});

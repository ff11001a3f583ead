import type { Problem } from "../worker/pipeline/problems.ts";
import { Failure } from "./failure.ts";
import { failureOf, setStage, type StageOptions } from "./stage.ts";

export async function validate(file: string, options: StageOptions): Promise<void> {
  if (options.server && options.models)
    throw new Failure("With --server, the pipeline is checked against that workspace's endpoints. Leave out --models.");
  await using undo = new AsyncDisposableStack();
  const { api, document } = await setStage(file, options, undo, { everything: false });
  const { problems } = await api.call("POST W/validate", document);
  const notGiven = ({ code }: Problem) =>
    !options.server && (code === "unknown_dataset" || (code === "unknown_model" && !options.models));
  for (const { code, node } of problems.filter(notGiven)) {
    console.error(
      code === "unknown_dataset"
        ? `Not checked, for want of --input: the fields below \`${node}\`.`
        : `Not checked, for want of --models: the endpoint of \`${node}\`.`,
    );
  }
  const faults = problems.filter((problem) => !notGiven(problem));
  if (faults.length > 0) throw failureOf(file, faults, options);
  console.log(`${file} has no problems.`);
}

import { randomBytes } from "node:crypto";
import { settingsShape, type Settings } from "../worker/formats/settings.ts";
import { datasetsRead, type Pipeline } from "../worker/pipeline/document.ts";
import { describeProblem, type Problem } from "../worker/pipeline/problems.ts";
import { connect, type Api } from "./api.ts";
import { readPipeline } from "./documents.ts";
import { Failure } from "./failure.ts";
import { printNotes, readInputs, upload } from "./inputs.ts";
import { addModels, readModels } from "./models.ts";

export interface StageOptions {
  input: string[];
  read: string[];
  models?: string;
  server?: string;
  /** Where a server of the command's own keeps its state. By default, nowhere that lasts. */
  data?: string;
}

/** A pipeline whose inputs and model endpoints are in place on a server. */
export interface Stage {
  api: Api;
  document: Pipeline;
}

function readSettings(given: string[]): Record<string, unknown> {
  return Object.fromEntries(
    given.map((argument) => {
      const [, name = "", text = ""] = /^(\w+)=(.*)$/s.exec(argument) ?? [];
      const shape = Object.hasOwn(settingsShape.shape, name) && settingsShape.shape[name as keyof Settings];
      if (!shape)
        throw new Failure(`--read takes SETTING=VALUE, with one of: ${Object.keys(settingsShape.shape).join(", ")}.`);
      const readings = [text, /^(\d+|true|false)$/.test(text) ? JSON.parse(text) : text, text.split(",")];
      return [name, readings.find((reading) => shape.safeParse(reading).success) ?? text];
    }),
  );
}

/** A server of the command's own has no Models page to send anyone to. */
export function failureOf(file: string, problems: Problem[], { server }: StageOptions): Failure {
  const lines = problems.map((problem) => {
    const ungiven = problem.code === "unknown_model" && !server;
    const message = ungiven ? `Name the endpoint \`${problem.subject}\` in a file given as --models.` : problem.message;
    return `${file}: ${describeProblem({ ...problem, message })}`;
  });
  return new Failure(lines.join("\n"));
}

/** Sets the stage for `run` or `validate`. What it adds to a server is taken away again when `undo` is disposed of. */
export async function setStage(
  file: string,
  options: StageOptions,
  undo: AsyncDisposableStack,
  needs: { everything: boolean },
): Promise<Stage> {
  const { name, nodes, edges } = readPipeline(file);
  const datasets = datasetsRead({ nodes });
  const inputs = readInputs(options.input, datasets);
  const settings = readSettings(options.read);
  const named = new Set(nodes.flatMap(({ params }) => Object.values(params)));
  const models = Object.fromEntries(Object.entries(readModels(options.models)).filter(([model]) => named.has(model)));
  const missing = datasets.filter((dataset) => !inputs.has(dataset));
  if (needs.everything && !options.server && missing.length > 0) {
    throw new Failure(`Give the pipeline its data: ${missing.map((dataset) => `--input ${dataset}=FILE`).join(" ")}`);
  }

  const api = options.server
    ? await connect(options.server)
    : await (await import("./own-server.ts")).startOwnServer(undo, options.data);
  await addModels(api, models, { withKeys: needs.everything });
  // On a shared server an input gets a name of its own, so that it never replaces a stored dataset.
  const suffix = options.server ? `-${randomBytes(4).toString("hex")}` : "";
  const placed = (dataset: string) => (suffix ? dataset.slice(0, 90) + suffix : dataset);
  for (const [dataset, files] of inputs) {
    const noted = [];
    for (const each of files) {
      for (const note of await upload(api, placed(dataset), each, settings)) noted.push({ path: each.path, note });
      if (suffix && each === files[0])
        undo.defer(async () => void (await api.call("DELETE W/datasets/:name", { name: placed(dataset) })));
    }
    printNotes(noted);
  }
  const fed = nodes.map((node) => {
    const [dataset] = datasetsRead({ nodes: [node] });
    return dataset && inputs.has(dataset) ? { ...node, params: { ...node.params, dataset: placed(dataset) } } : node;
  });
  return { api, document: { name, nodes: fed, edges } };
}

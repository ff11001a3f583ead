import { isObject } from "#worker/fields/values.ts";
import { api, type Input } from "../api/client.ts";
import { saveFile } from "../files.ts";
import { readJson } from "../json.ts";
import { session } from "../session.ts";

export async function exportPipeline(pipeline: string): Promise<void> {
  const document = await api("GET W/pipelines/:pipeline/export", { workspace: session.workspace.id, pipeline });
  saveFile(`${document.name}.json`, `${JSON.stringify(document, null, 2)}\n`);
}

/** Datasets and model endpoints that this workspace lacks become problems to mend in the editor. */
export async function importPipeline(file: File): Promise<{ id: string }> {
  const document = readJson(await file.text(), file.name);
  if (!isObject(document) || !document.nodes) throw new Error(`${file.name} is not a pipeline: it has no \`nodes\`.`);
  const { name = file.name.replace(/\.json$/i, ""), nodes, edges } = document;
  const input = { workspace: session.workspace.id, name, nodes, edges, allowProblems: true };
  return api("POST W/pipelines", input as Input<"POST W/pipelines">);
}

import { diff } from "../worker/pipeline/diff.ts";
import { describeProblem, type Problem } from "../worker/pipeline/problems.ts";
import { connect, type Api } from "./api.ts";
import { formatPipeline, readPipeline, writePipeline, type PipelineFile } from "./documents.ts";
import { Failure } from "./failure.ts";

/** Marks the commits of `push`, which a later push may replace. */
const CLIENT = "sluice-push";

async function findPipeline(api: Api, wanted: string): Promise<string> {
  const { items } = await api.call("GET W/pipelines", {});
  const [found, another] = items.filter(({ id, name }) => id === wanted || name === wanted);
  if (found && !another) return found.id;
  const list = items.filter(({ name }) => !found || name === wanted).map(({ id, name }) => `\n  ${id}  ${name}`);
  throw new Failure(
    `${found ? "Several pipelines are named" : "The workspace has no pipeline"} "${wanted}". Give one of these ids:${list.join("")}`,
  );
}

async function fetchPipeline(api: Api, pipeline: string) {
  const { name, version, nodes, edges } = await api.call("GET W/pipelines/:pipeline", { pipeline });
  return { name, source: { pipeline, version }, nodes, edges };
}

export async function pull(wanted: string, file: string | undefined, { server }: { server: string }): Promise<void> {
  const api = await connect(server);
  const pulled = await fetchPipeline(api, await findPipeline(api, wanted));
  if (!file) return void process.stdout.write(formatPipeline(pulled));
  writePipeline(file, pulled);
  console.error(`Wrote version ${pulled.source.version} of "${pulled.name}" to ${file}.`);
}

/** The commits after a version that were made other than by `push`. */
async function editsSince(api: Api, pipeline: string, base: number) {
  const commits = [];
  for (
    let before: number | undefined;
    before === undefined || before > base + 1;
    before = commits.at(-1)?.version ?? 0
  ) {
    commits.push(...(await api.call("GET W/pipelines/:pipeline/history", { pipeline, before, limit: 200 })).items);
  }
  return commits.filter(({ version, client }) => version > base && client !== CLIENT);
}

interface Pushed {
  id: string;
  version: number;
  problems: Problem[];
}

/** Refuses to undo what people or agents did since the file was pulled (P7). Nodes that they moved stay where they are. */
async function update(api: Api, id: string, wanted: PipelineFile, force?: boolean): Promise<Pushed> {
  const head = await fetchPipeline(api, id);
  const base = wanted.source?.pipeline === id ? wanted.source.version : 0;
  const edits = await editsSince(api, id, base);
  const moved = new Set(
    edits.flatMap(({ mutations }) => mutations.flatMap((each) => (each.type === "move_node" ? [each.id] : []))),
  );
  const mutations = diff(head, wanted).filter(
    (each) => each.type !== "move_node" || (each.position && !moved.has(each.id)),
  );
  if (mutations.length === 0) return { id, version: head.source.version, problems: [] };
  const lost = edits.find((edit) => edit.mutations.some(({ type }) => type !== "move_node"));
  if (lost && !force) {
    throw new Failure(
      `${lost.author.name} changed the pipeline in version ${lost.version}, which this file has not seen. Pull and merge, or replace it with --force.`,
    );
  }
  const batch = { pipeline: id, mutations, baseVersion: head.source.version, client: CLIENT };
  return { id, ...(await api.call("POST W/pipelines/:pipeline/mutations", batch)) };
}

export async function push(
  file: string,
  options: { server: string; pipeline?: string; new?: boolean; force?: boolean; publish?: boolean },
): Promise<void> {
  const wanted = readPipeline(file);
  const api = await connect(options.server);
  const target = options.new ? undefined : (options.pipeline ?? wanted.source?.pipeline);
  const { id, version, problems } = target
    ? await update(api, await findPipeline(api, target), wanted, options.force)
    : await api.call("POST W/pipelines", { ...wanted, allowProblems: true });
  if (wanted.source?.pipeline !== id || wanted.source.version !== version)
    writePipeline(file, { ...wanted, source: { pipeline: id, version } });
  for (const problem of problems) console.error(describeProblem(problem));
  if (options.publish) await api.call("POST W/pipelines/:pipeline/publish", { pipeline: id, version });
  console.error(`"${wanted.name}" is at version ${version}${options.publish ? ", which is published" : ""}:`);
  console.log(`${api.server}/w/${api.workspace}/pipelines/${id}`);
}

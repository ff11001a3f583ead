import { z } from "zod";
import { workspaceName } from "../../auth/workspaces.ts";
import { pipelineOf, workspaceOf } from "../../objects/stubs.ts";
import { openRows, type WhichRows } from "../../runs/rows.ts";
import { Bucket, isFileKey } from "../../storage/bucket.ts";
import { disposition } from "../../storage/datasets/download.ts";
import { readShards } from "../../storage/datasets/read.ts";
import { action, type Context } from "../action.ts";
import { membersOf } from "./members.ts";

const PAGE = 200;

const json = (name: string, value: unknown) => ({ name, input: `${JSON.stringify(value, null, 2)}\n` });

/** Every item of a list that is read a page at a time. */
async function* pages<Item>(read: (last?: Item) => Promise<Item[]>): AsyncGenerator<Item> {
  for (let page = await read(); page.length > 0; page = await read(page.at(-1))) yield* page;
}

async function* lines<Item>(items: AsyncIterable<Item>, shown: (item: Item) => unknown = (item) => item) {
  for await (const item of items) yield `${JSON.stringify(shown(item))}\n`;
}

async function* runEntries({ env, workspace }: Context, pipeline: string, run: string) {
  const { runs, reviews } = pipelineOf(env, workspace, pipeline);
  const folder = `pipelines/${pipeline}/runs/${run}`;
  const record = await runs.get(run);
  const entry = async (name: string, which: Omit<WhichRows, "run">) => ({
    name: `${folder}/${name}.jsonl`,
    input: (await openRows(env, workspace, { run, ...which })).table.blocks(),
  });
  yield json(`${folder}/run.json`, record);
  for (const node of record.outputs) yield entry(`output/${node}`, { node });
  for (const [node, counts] of Object.entries(record.nodes)) {
    for (const rows of ["dropped", "failed"] as const)
      if (counts[rows] > 0) yield entry(`${rows}/${node}`, { node, rows });
  }
  const reviewed = pages((last?: { node: string; id: string }) =>
    reviews.page(run, last && { node: last.node, id: last.id }),
  );
  yield { name: `${folder}/reviews.jsonl`, input: lines(reviewed) };
}

async function* pipelineEntries(context: Context, id: string) {
  const { editor, triggers, runs, chat } = pipelineOf(context.env, context.workspace, id);
  const folder = `pipelines/${id}`;
  yield json(`${folder}/pipeline.json`, (await editor.current()).pipeline);
  yield json(`${folder}/triggers.json`, await triggers.overview());
  const history = pages((last?: { version: number }) => editor.history(PAGE, last?.version));
  yield { name: `${folder}/history.jsonl`, input: lines(history) };
  const turns = pages((last?: { place: number; turn: unknown }) => chat.page(last?.place));
  yield { name: `${folder}/chat.jsonl`, input: lines(turns, ({ turn }) => turn) };
  const all = pages((last?: { id: string; createdAt: number }) => runs.list({ limit: PAGE, before: last?.createdAt }));
  for await (const run of all) yield* runEntries(context, id, run.id);
}

async function* entries(context: Context, name: string) {
  const { env, workspace } = context;
  const { pipelines, datasets, endpoints, audit } = workspaceOf(env, workspace);
  const bucket = new Bucket(env, workspace);
  const stored = await datasets.list();
  yield json("workspace.json", {
    name,
    members: await membersOf(context),
    models: await endpoints.list(),
    datasets: stored,
  });
  yield {
    name: "audit.jsonl",
    input: lines(pages((last?: { id: number }) => audit.list({ limit: PAGE, before: last?.id }))),
  };
  for (const { id } of await pipelines.list()) yield* pipelineEntries(context, id);
  for (const dataset of stored) {
    yield {
      name: `datasets/${dataset.name}.jsonl`,
      input: readShards(bucket, (await datasets.manifest(dataset.name)).shards),
    };
  }
  for await (const { key } of bucket.list()) {
    const file = isFileKey(key) && (await bucket.open(key));
    if (file) yield { name: `files/${key}`, input: file.body };
  }
}

export const exportWorkspace = action({
  name: "export_workspace",
  summary:
    "A zip of the workspace's pipelines, histories, chats, runs, reviews, datasets, files and audit log. It holds no key or secret",
  route: "GET W/export",
  access: "owner",
  input: z.object({}),
  output: "application/zip",
  audit: () => "Exported the workspace",
  async run(_input, context) {
    const { makeZip } = await import("client-zip");
    const name = await workspaceName(context.env, context.workspace);
    return new Response(makeZip(entries(context, name)), {
      headers: { "Content-Type": "application/zip", "Content-Disposition": disposition("attachment", `${name}.zip`) },
    });
  },
});

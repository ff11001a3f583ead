import { z } from "zod";
import { workspaceName } from "../../auth/workspaces.ts";
import { pipelineOf, workspaceOf } from "../../objects/stubs.ts";
import { openRows } from "../../runs/rows.ts";
import { Bucket, isFileKey } from "../../storage/bucket.ts";
import { disposition } from "../../storage/datasets/download.ts";
import { readShards } from "../../storage/datasets/read.ts";
import { action, type Context } from "../action.ts";
import { membersOf } from "./members.ts";

const PAGE = 200;

const json = (name: string, value: unknown) => ({ name, input: `${JSON.stringify(value, null, 2)}\n` });

/** Every item of a list that is read newest first, a page at a time. */
async function* pages<Item>(read: (last?: Item) => Promise<Item[]>): AsyncGenerator<Item> {
  for (let page = await read(); page.length > 0; page = await read(page.at(-1))) yield* page;
}

async function* lines(items: AsyncIterable<unknown>) {
  for await (const item of items) yield `${JSON.stringify(item)}\n`;
}

async function* pipelineEntries({ env, workspace }: Context, id: string) {
  const { editor, triggers, runs } = pipelineOf(env, workspace, id);
  const folder = `pipelines/${id}`;
  yield json(`${folder}/pipeline.json`, (await editor.current()).pipeline);
  yield json(`${folder}/triggers.json`, await triggers.overview());
  yield {
    name: `${folder}/history.jsonl`,
    input: lines(pages((last?: { version: number }) => editor.history(PAGE, last?.version))),
  };
  for await (const { id: run } of pages((last?: { id: string; createdAt: number }) =>
    runs.list({ limit: PAGE, before: last?.createdAt }),
  )) {
    const record = await runs.get(run);
    yield json(`${folder}/runs/${run}/run.json`, record);
    for (const node of record.outputs) {
      yield {
        name: `${folder}/runs/${run}/${node}.jsonl`,
        input: (await openRows(env, workspace, { run, node })).table.blocks(),
      };
    }
  }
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
    "A zip of the workspace's pipelines, histories, runs, datasets, files and audit log. It holds no key or secret",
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

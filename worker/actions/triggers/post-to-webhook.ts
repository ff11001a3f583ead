import { eq } from "drizzle-orm";
import { z } from "zod";
import { accountsDb } from "../../auth/database.ts";
import { pipelineOf } from "../../objects/stubs.ts";
import { notFound, Refusal } from "../../pipeline/refusal.ts";
import { openRows, type RunRow, type WhichRows } from "../../runs/rows.ts";
import { newId, sha256 } from "../../storage/ids.ts";
import { hookHomes } from "../../storage/tables/accounts/workspaces.ts";
import { downloadLinks } from "../../triggers/download-links.ts";
import { verifiedBody } from "../../triggers/standard-webhooks.ts";
import { action } from "../action.ts";
import { uploadShape } from "../datasets/receive.ts";
import type { Run } from "../runs/shapes.ts";
import { isLive } from "../../runs/record.ts";
import { postedShape } from "./shapes.ts";

const MOST_ROWS_IN_REPLY = 10_000;
const MOST_CHARS_IN_REPLY = 5_000_000;

/** Every output row and failed row of a run that has ended, or nothing if they are too many for a reply. */
async function resultsOf(env: Env, workspace: string, run: Run) {
  if (run.rows.out + run.rows.failed > MOST_ROWS_IN_REPLY) return undefined;
  let room = MOST_CHARS_IN_REPLY;
  const read = async (which: Omit<WhichRows, "run">) => {
    const items: RunRow[] = [];
    for await (const batch of (await openRows(env, workspace, { run: run.id, ...which })).batches()) {
      if ((room -= JSON.stringify(batch).length) < 0) break;
      items.push(...batch);
    }
    return items;
  };
  const outputs = await Promise.all(
    run.outputs.map(async (node) => [node, (await read({ node })).map(({ row }) => row)] as const),
  );
  const failing = Object.keys(run.nodes).filter((node) => run.nodes[node]?.failed);
  const failed = await Promise.all(
    failing.map(async (node) =>
      (await read({ node, rows: "failed" })).map(({ row, reason }) => ({ node, row, reason })),
    ),
  );
  return room < 0 ? undefined : { outputs: Object.fromEntries(outputs), failed: failed.flat() };
}

export const postToWebhook = action({
  name: "post_to_webhook",
  summary:
    "Runs a pipeline's published version, on the `rows` of the JSON body or, with `filename`, on the file in the body. Signed as Standard Webhooks",
  route: "POST /api/webhooks/:webhook",
  access: "public",
  input: uploadShape.extend({
    webhook: z.string(),
    wait: z
      .number()
      .min(0)
      .max(120)
      .default(0)
      .describe("Seconds to wait for the run, whose rows then come in a reply of 200"),
  }),
  rawBody: true,
  output: postedShape,
  status: 202,
  finished: ({ status }) => status !== undefined && !isLive({ status }),
  async run({ webhook, wait, filename, ...settings }, { env, request }) {
    if (!request) throw new Refusal(400, "bad_request", "A webhook takes only an HTTP request.");
    const [home] = await accountsDb(env).select().from(hookHomes).where(eq(hookHomes.id, webhook));
    if (!home) throw notFound("webhook");
    const { workspace, pipeline } = home;
    const { webhooks, notices } = pipelineOf(env, workspace, pipeline);
    const { secrets, bearer } = await webhooks.proofs(webhook);
    const body = await verifiedBody(request, secrets, { bearer });
    const post = request.headers.get("webhook-id") || request.headers.get("idempotency-key") || newId("post");
    const mediaType = request.headers.get("Content-Type") ?? undefined;
    const file = filename ? { name: filename, mediaType, settings } : undefined;
    const id = await webhooks.receive(webhook, await sha256(post), body, file);
    if (wait === 0) return { id };

    const run = await notices.waitFor(id, wait);
    const { status, reason, rows, usage } = run;
    const downloads = await downloadLinks(env, { workspace, pipeline, run: id, hook: webhook }, run.outputs);
    const results = status === "succeeded" || status === "partial" ? await resultsOf(env, workspace, run) : undefined;
    return { id, status, reason, rows, usage, downloads, ...results };
  },
});

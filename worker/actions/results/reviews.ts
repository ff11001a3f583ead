import { z } from "zod";
import { authorOf } from "../../auth/caller.ts";
import { MIB } from "../../formats/limits.ts";
import { pipelineOf, workspaceOf } from "../../objects/stubs.ts";
import { openRows } from "../../runs/rows.ts";
import { action, type Context } from "../action.ts";
import { inRun } from "../runs/inputs.ts";
import { authorShape, rowShape } from "../shapes.ts";

/** A row of SQLite holds 2 MB. */
const MAX_CORRECTION_CHARS = MIB / 2;

export const inNode = inRun.extend({ node: z.string().max(200) });

export const reviewsOf = async ({ env, workspace }: Context, run: string) =>
  pipelineOf(env, workspace, await workspaceOf(env, workspace).runs.pipelineOf(run)).reviews;

const id = z.string().max(500).describe("The row's id, as the run's rows give it.");
const verdict = z.enum(["accepted", "corrected", "rejected"]);
const tally = z.object({ accepted: z.number(), corrected: z.number(), rejected: z.number() });

const change = z
  .object({
    id,
    verdict: verdict.nullable().describe("Null takes a review back."),
    row: rowShape.optional().describe("With `corrected`: the whole row as it should be."),
  })
  .refine(
    ({ verdict, row }) => (verdict === "corrected") === Boolean(row),
    "Give `row` with `corrected`, and only then",
  )
  .refine(
    ({ row = {} }) => JSON.stringify(row).length <= MAX_CORRECTION_CHARS,
    `A corrected row is at most ${MAX_CORRECTION_CHARS} characters long`,
  );

export const reviewRows = action({
  name: "review_rows",
  summary: "Accepts, corrects or rejects rows of a run. The run's own rows stay as they are.",
  route: "POST W/runs/:run/nodes/:node/reviews",
  access: "editor",
  input: inNode.extend({ reviews: z.array(change).min(1).max(1000) }),
  output: tally,
  async run({ reviews, ...place }, context) {
    await openRows(context.env, context.workspace, place);
    return (await reviewsOf(context, place.run)).set(place, reviews, authorOf(context.caller));
  },
});

export const listReviews = action({
  name: "list_reviews",
  summary: "Gives the reviews of a page of a run's rows, and how many there are in all.",
  route: "GET W/runs/:run/nodes/:node/reviews",
  access: "viewer",
  input: inNode.extend({
    offset: z.int().min(0).default(0).describe("With `limit`: the same page as of the rows."),
    limit: z.int().min(1).max(1000).default(50),
  }),
  output: tally.extend({
    items: z.array(z.object({ id, verdict, row: rowShape.nullable(), author: authorShape, at: z.number() })),
  }),
  async run({ offset, limit, ...place }, context) {
    const [reviews, rows] = await Promise.all([
      reviewsOf(context, place.run),
      openRows(context.env, context.workspace, place),
    ]);
    const counts = await reviews.tally(place);
    const page = Object.values(counts).some(Boolean) ? await rows.page(offset, limit) : [];
    return {
      ...counts,
      items: await reviews.list(
        place,
        page.map((item) => item.id),
      ),
    };
  },
});

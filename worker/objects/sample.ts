import type { Pipeline } from "../pipeline/document.ts";
import type { Author } from "../pipeline/protocol.ts";
import { storeRows } from "../storage/datasets/store.ts";
import { workspaceOf } from "./stubs.ts";

const DATASET = "sample-reviews";

const REVIEWS: [product: string, stars: number, text: string][] = [
  ["kettle", 5, "<p>The kettle boils a full litre in under <b>three minutes</b> &amp; the lid never sticks.</p>"],
  ["lamp", 2, "The arm droops after a week of use, and the switch buzzes. Photos: https://example.com/lamp"],
  ["lamp", 5, "Nice 👍"],
  ["backpack", 4, "这个背包很结实，肩带也很舒服，下雨天里面的书一点也没有湿。"],
  ["kettle", 5, "The kettle boils a full litre in under three minutes & the lid never sticks."],
  ["tent", 3, "<div>Easy to pitch alone,</div><div>but the pegs bend in hard ground.</div>"],
  ["tent", 1, "<script>track()</script> https://example.com/deals"],
  ["backpack", 5, "Carried it   every day for a year 🎒 and   the zips still run smoothly."],
  ["headphones", 4, "Le son est clair et la batterie tient toute la semaine de trajets."],
  ["headphones", 3, "ok"],
  ["lamp", 4, "Bright enough to read by, and the warm setting is <i>kind</i> to the eyes."],
  ["headphones", 1, "The left side went silent on the third day, and support never wrote back."],
];

const NODES: Pipeline["nodes"] = [
  { id: "reviews", op: "dataset", params: { dataset: DATASET } },
  {
    id: "tidy",
    op: "clean",
    label: "Strip markup, links and emoji",
    params: { field: "text", steps: ["html", "urls", "emoji", "whitespace"] },
  },
  {
    id: "long_enough",
    op: "length_filter",
    label: "Keep five words or more",
    params: { field: "text", unit: "words", min: 5 },
  },
  { id: "once", op: "dedup_exact", label: "Drop repeats", params: { fields: ["text"] } },
  { id: "out", op: "output", params: {} },
];

/** Gives a new workspace a small dataset, and a pipeline that cleans it with no model endpoint. */
export async function addSample(env: Env, workspace: string, author: Author): Promise<void> {
  const rows = REVIEWS.map(([product, stars, text], i) => ({ id: i + 1, product, stars, text }));
  await storeRows(env, workspace, DATASET, rows, { author });
  const edges = NODES.slice(1).map(({ id }, i) => ({ from: NODES[i]?.id ?? "", to: id }));
  await workspaceOf(env, workspace).pipelines.create({ name: "Sample: clean reviews", nodes: NODES, edges }, author);
}

import { graph, planRun, scriptedModels } from "../support/engine.ts";
import { wordsOf } from "./corpus.ts";
import { report } from "./measure.ts";

const TARGET = 5;

const rowOf = (id: number, seed = 7) => {
  const words = wordsOf(seed, id);
  const text = words
    .map((word, at) => (at % 12 === 11 ? `${word}.` : at % 50 === 7 ? `<em>${word}</em> ` : word))
    .join(" ");
  return {
    id,
    text,
    title: words.slice(0, 8).join(" "),
    gold: words.slice(2, 10).join(" "),
    tags: words.slice(0, 3),
    meta: { stars: 1 + (id % 5), shop: `shop ${id % 100}` },
    json: JSON.stringify({ n: id, tags: words.slice(0, 2) }),
    answers: [`${id}/2`, `${id / 2}`, `${id / 2}`, "0"],
  };
};

const text = { field: "text" };

/** The parameters, and the second input port where there is one. */
const CASES: Record<string, [object, string?]> = {
  seed: [{}],
  output: [{}],
  union: [{}],
  format: [{ prompt: "title", response: "text" }],
  select: [{ fields: ["id", "text", "meta.stars"] }],
  rename: [{ fields: { text: "body" } }],
  derive: [{ fields: { label: "`${meta.shop}: ${meta.stars / 5}`", long: "tags.some(t => t.length > 6)" } }],
  flatten: [{}],
  explode: [{ field: "tags" }],
  parse_json: [{ field: "json", fields: { n: "integer", tags: "text[]" } }],
  filter: [{ where: 'meta.stars >= 2 && !tags.includes("x")' }],
  route: [{ routes: { out: "meta.stars >= 3" } }],
  aggregate: [{ by: ["meta.shop"], fields: { stars: { fn: "mean", of: "meta.stars" } } }],
  split: [{ parts: { out: 9, test: 1 } }],
  join: [{ on: ["id"], mode: "anti" }, "right"],
  sort: [{ by: ["title"] }],
  sample: [{ fraction: 0.5 }],
  assert: [{ each: "id >= 0", unique: ["id"] }],
  code: [{ code: "return { n: row.tags.join().length };", fields: { n: "integer" } }],
  clean: [{ ...text, steps: ["html", "urls", "whitespace"] }],
  chunk: [{ ...text, size: 100 }],
  length_filter: [{ ...text, min: 20, max: 1000 }],
  quality_filter: [text],
  pattern_filter: [{ ...text, pattern: String.raw`\d{3}-\d{4}`, words: ["lorem ipsum", "casino"] }],
  language: [text],
  redact: [text],
  compare: [{ field: "title", reference: "gold" }],
  dedup_exact: [{ fields: ["text"] }],
  dedup_near: [text],
  decontaminate: [text, "reference"],
  extract_answer: [text],
  verify_answer: [{ field: "answers[0]", expected: "answers[1]" }],
  vote: [{ field: "answers" }],
};

async function milliseconds(name: string, [params, port]: [object, string?], rows: object[]): Promise<number> {
  const counted = (length: number) => Array.from({ length }, (_, at) => at);
  const sources = [
    ["rows", "dataset", { dataset: "rows" }],
    ...(port ? [["other", "dataset", { dataset: "other" }]] : []),
  ];
  const nodes =
    name === "seed"
      ? [["node", name, { combine: { a: counted(100), b: counted(rows.length / 100) } }]]
      : [...sources, ["node", name, params, "rows", ...(port ? [`other>${port}`] : [])]];
  const pipeline = graph(...nodes, ...(name === "output" ? [] : [["out", "output", {}, "node"]]));
  const run = await planRun(
    pipeline,
    { rows, other: counted(1000).map((id) => rowOf(id, 8)) },
    { models: scriptedModels(String) },
  );
  const before = process.cpuUsage();
  await run.go();
  const { user, system } = process.cpuUsage(before);
  if (run.nodes().node.failed > 0) throw new Error(`${name}: ${(await run.failed("node"))[0].reason}`);
  return (user + system) / 1000;
}

/** The CPU time of each operator that needs no model, through the engine in Node, against passing the same rows through. */
export async function operatorWork({ rows: size }: { rows?: number }) {
  for (const length of size ? [size] : [1000, 100_000]) {
    const rows = Array.from({ length }, (_, id) => rowOf(id));
    const passing = () => milliseconds("filter", [{ where: "true" }], rows);
    const floor = Math.min(await passing(), await passing());
    report(`passing ${length} rows through`, `${floor.toFixed(0)} ms`);
    for (const [name, given] of Object.entries(CASES)) {
      await milliseconds(name, given, rows.slice(0, 1000));
      const time = await milliseconds(name, given, rows);
      report(
        name,
        `${time.toFixed(0)} ms, ${(time / floor).toFixed(1)} times`,
        `${TARGET} times`,
        time <= TARGET * floor,
      );
    }
  }
}

import { decode } from "fast-png";
import { unzipSync } from "fflate";
import { expect, test } from "vitest";
import { makeBook, markBook } from "../support/book.ts";
import { imagesIn, part, studio } from "../support/studio.ts";

const lab = studio();

/** Previews and runs a recipe (E5), with one scripted endpoint in every role. Each dataset is `[content, field mapping]`. */
async function cook(recipe, datasets, script) {
  const { model, calls } = await lab.endpoint(script);
  const { items } = await lab.api.call("GET /api/recipes");
  const mapped = Object.entries(datasets).map(async ([slot, [content, fields]]) => [
    slot,
    { dataset: await lab.dataset(content), fields },
  ]);
  const { id, problems } = await lab.api.call(`POST W/recipes/${recipe}`, {
    datasets: Object.fromEntries(await Promise.all(mapped)),
    models: Object.fromEntries(items.find(({ name }) => name === recipe).models.map(({ name }) => [name, model])),
  });
  expect(problems).toEqual([]);
  await lab.api.call(`POST W/pipelines/${id}/preview`, {});
  const run = await lab.run(id);
  expect(run.status).toBe("succeeded");
  return { ...run, calls };
}

const verdict = (pass) => ({ json: { reason: "Checked.", pass } });
const label = (name) => ({ json: { reason: "Read.", label: name } });

/** Gives every criterion that the call asks for the same score. */
const scores = ({ system }, value) => ({
  json: {
    reason: "Rated.",
    scores: Object.fromEntries(Array.from(system.matchAll(/^- (\w+):/gm), ([, name]) => [name, value])),
  },
});

const asks = ({ system }, key) => system.includes(`"${key}":{`);

test("textbook to VQA: whole exercises with their figures, and no wrong match", async () => {
  const { book, key, pairs, unanswered } = await makeBook();
  const run = await cook("textbook-vqa", { books: [{ "book.pdf": book, "key.pdf": key }] }, (call) =>
    asks(call, "marks") ? markBook(call.prompt) : asks(call, "pass") ? verdict(true) : "Worked out.",
  );
  const rows = await run.rows("book_answers");
  const right = rows.filter((row) =>
    pairs.some(({ question, answer }) => row.question === question && row.answer === answer),
  );
  expect({ made: rows.length, right: right.length, inBook: pairs.length }).toEqual({ made: 51, right: 51, inBook: 53 });
  expect(rows.filter(({ pages }) => pages.length === 2).length).toBeGreaterThan(2);
  expect(rows.find(({ chapter, number }) => chapter === "4" && number === "3")).toMatchObject({
    answer_file: "key.pdf",
    answer_pages: [1],
  });
  expect(rows.map(({ figures }) => figures.length)).toEqual(rows.map(({ number }) => Number(number === "4")));
  expect((await run.dropped("pairs")).map(({ reason }) => reason)).toEqual(
    Array(2).fill(expect.stringContaining("none was guessed")),
  );

  const solved = await run.rows("model_answers");
  expect(solved.filter(({ question }) => !pairs.some((pair) => pair.question === question))).toMatchObject(
    unanswered.map(({ question }) => ({ question, answer: "Worked out." })),
  );
  const seen = run.calls.flatMap(imagesIn).map((png) => decode(png));
  expect(seen).toHaveLength(5);
  const isRed = (_, at, data) => at % 3 === 0 && data[at] === 255 && data[at + 1] === 0;
  expect(seen.every(({ data, height }) => height < 250 && data.some(isRed))).toBe(true);
});

test("documents to QA pairs: grounded, with the file and a stable chunk id", async () => {
  const filler = "The keeper writes the day's weather in the log and then checks the lamp, the lens and the fog horn.";
  const files = { "lamp.md": `The lamp is lit at dusk. ${filler}`, "stub.txt": "To do." };
  const pair = (question, answer) => ({ question, answer, evidence: ["the lamp is lit at dusk"] });
  const script = (call) =>
    asks(call, "pairs")
      ? { json: { pairs: [pair("When is the lamp lit?", "At dusk."), pair("Who lights it?", "The mayor.")] } }
      : scores(call, part(call, "answer") === "At dusk." ? 5 : 2);
  const rows = await (await cook("documents-to-qa", { documents: [files] }, script)).rows();
  expect(rows).toMatchObject([
    { question: "When is the lamp lit?", evidence: ["The lamp is lit at dusk"], score: 5, file: { name: "lamp.md" } },
  ]);
  expect(await (await cook("documents-to-qa", { documents: [files] }, script)).rows()).toMatchObject([
    { chunk_id: rows[0].chunk_id },
  ]);
});

test("maths reasoning data: one verified solution for each sound problem", async () => {
  const seeds = [
    { question: "What is 6 times 7?", answer: "Six sevens make 42.\n#### 42" },
    { question: "What is half of 1?", answer: "1/2" },
    { question: "What is 9 squared?", answer: "81" },
    { question: "How old is the unnamed captain?", answer: "30" },
  ];
  const harder = {
    6: ["What is 66 times 7?", "Find the unnamed number."],
    1: ["Halve 1 twice.", "Halve 1 ten times."],
    9: ["Cube 9.", "Square 99."],
  };
  const worked = (answer) =>
    `We set the sum out in full and work through it with care, which gives \\boxed{${answer}}.`;
  const samples = {
    "What is 6 times 7?": [41, 42, 41].map(worked),
    "What is half of 1?": [0.5, 0.5, 0.5].map(worked),
    "What is 9 squared?": [18, 18, 18].map(worked),
    "What is 66 times 7?": [462, 460, 462].map(worked),
    "Halve 1 twice.": [1, 2, 3].map(worked),
    "Halve 1 ten times.": Array(3).fill("It comes to a very small number, and I shall not put it in a box."),
    "Cube 9.": Array(3).fill(`${"Let me check that once again.\n".repeat(40)}\\boxed{729}`),
    "Square 99.": Array(3).fill("\\boxed{9801}"),
  };
  const run = await cook(
    "maths-reasoning",
    { seeds: [seeds, { problem: "question", reference: "answer" }] },
    (call) => {
      if (asks(call, "pass")) return verdict(!call.prompt.includes("unnamed"));
      if (asks(call, "items")) return { json: { items: harder[/\d/.exec(call.prompt)[0]] } };
      if (asks(call, "scores")) return scores(call, call.prompt.includes("66") ? 2 : 1);
      return asks(call, "label") ? label("arithmetic") : samples[call.prompt.split("\n").at(-1)].pop();
    },
  );
  const row = (question, answer, difficulty, synthetic) => ({
    question,
    solution: worked(answer),
    final_answer: answer,
    difficulty,
    category: "arithmetic",
    synthetic,
  });
  expect(await run.rows()).toEqual([
    row("What is 6 times 7?", "42", 1, false),
    row("What is half of 1?", "0.5", 1, false),
    row("What is 66 times 7?", "462", 2, true),
  ]);
});

test("general SFT data: the rewritten answers that the judge rates well", async () => {
  const run = await cook("general-sft", { topics: [[{ meta: { area: "Tea" } }], { topic: "meta.area" }] }, (call) => {
    if (asks(call, "items")) return { json: { items: [1, 2, 3, 4, 5].map((n) => `${part(call, "seed")} task ${n}`) } };
    if (asks(call, "critique"))
      return { json: { critique: "Too thin.", needs_changes: call.prompt.includes("task 1") } };
    if (asks(call, "scores")) return scores(call, /task [12]/.test(call.prompt) ? 5 : 3);
    return part(call, "critique") ? `Better ${part(call, "draft")}` : `draft for ${call.prompt}`;
  });
  const chat = (user, assistant) => ({
    messages: [
      { role: "user", content: user },
      { role: "assistant", content: assistant },
    ],
    topic: "Tea",
    score: 5,
  });
  expect(await run.rows()).toEqual([
    chat("Tea task 1", "Better draft for Tea task 1"),
    chat("Tea task 2", "draft for Tea task 2"),
  ]);
});

test("preference pairs: the better answer is chosen whichever came first, and ties go", async () => {
  const answers = { one: ["good", "poor"], two: ["poor", "good"], three: ["same", "same"] };
  const prompts = Object.keys(answers).map((prompt) => ({ prompt }));
  const run = await cook("preference-pairs", { prompts: [prompts, { request: "prompt" }] }, (call) =>
    asks(call, "better")
      ? { json: { reason: "Fuller.", better: part(call, "first_candidate") === "good" ? "first" : "second" } }
      : answers[call.prompt].shift(),
  );
  expect(await run.rows()).toEqual(
    ["one", "two"].map((prompt) => ({ prompt, chosen: "good", rejected: "poor", winner_reason: "Fuller." })),
  );
});

test("multi-turn dialogue: three turns, each written from those before it", async () => {
  const run = await cook("multi-turn-dialogue", { topics: [[{ topic: "Knots" }]] }, (call) => {
    if (asks(call, "items")) return { json: { items: ["Which knot?", "Off topic"] } };
    if (asks(call, "scores")) return scores(call, call.prompt.includes("Off topic") ? 2 : 4);
    return call.system
      ? `Follow-up ${call.prompt.split("<assistant>").length - 1}`
      : `Reply after ${call.body.messages.length}`;
  });
  const said = ["Which knot?", "Reply after 1", "Follow-up 1", "Reply after 3", "Follow-up 2", "Reply after 5"];
  expect(await run.rows()).toEqual([
    {
      messages: said.map((content, at) => ({ role: at % 2 ? "assistant" : "user", content })),
      topic: "Knots",
      score: 4,
    },
  ]);
});

const ARTICLE =
  "The river rises in the hills to the north of the town and runs for forty miles before it meets the sea. Barges once " +
  "carried coal and grain along it, and the old locks are still worked by hand. In summer the water is low enough to " +
  "wade across, but the spring floods have twice taken the bridge away. A footpath follows the eastern bank for most " +
  "of its length, and walkers can reach the coast in three days.";

test("pre-training text cleaning: one clean copy of the article, under the user's field name", async () => {
  const bodies = [
    `<p>${ARTICLE}</p><script>track()</script><p>Write to warden@example.com for a map.</p>`,
    `${ARTICLE}\n\nWrite to office@example.com for a map.`,
    `${ARTICLE} Write to us for a map.`,
    "Buy now! ".repeat(60),
    "Home | About",
  ];
  const run = await cook("pretraining-cleaning", {
    pages: [bodies.map((body, id) => ({ id, body, language: "?" })), { text: "body" }],
  });
  const rows = await run.rows();
  expect(rows).toMatchObject([{ id: 0, source_language: "?", language: "en" }]);
  expect(rows[0].body.split(/\n+/)).toEqual([ARTICLE, "Write to [EMAIL] for a map."]);
  expect(run.nodes.quality.dropped).toBe(2);
});

test("decontaminate and split: no benchmark question in any part, and no row in two", async () => {
  const leak = "A farmer has seventeen sheep and all but nine of them run away so how many are left in the field?";
  const clean = Array.from({ length: 200 }, (_, id) => ({ id, text: `Example ${id}` }));
  const examples = [{ id: -1, text: `Try this one. ${leak}` }, ...clean, { id: -2, text: "Example 7" }];
  const run = await cook("decontaminate-split", {
    examples: [examples],
    benchmark: [[{ text: leak }], { item: "text" }],
  });
  const parts = await Promise.all(["train", "validation", "test"].map((name) => run.rows(name)));
  expect(parts.flat().toSorted((a, b) => a.id - b.id)).toEqual(clean);
  expect(parts.map(({ length }) => Math.round(length / 20))).toEqual([8, 1, 1]);
});

test("review governance: informative reviews are kept with their sentiment, and spam is set aside", async () => {
  const texts = [
    "<b>The battery</b> lasts two days. Ask me@example.com",
    "电池只能用两个小时，很失望。",
    "Nice",
    "Cheap watches here",
    "<br>",
  ];
  const run = await cook(
    "review-governance",
    { reviews: [texts.map((text) => ({ text })), { review: "text" }] },
    (call) => {
      if (asks(call, "scores")) return scores(call, call.prompt.includes("Nice") ? 2 : 3);
      if (call.system.includes("- spam")) return label(call.prompt.includes("watches") ? "spam" : "fine");
      return label(call.prompt.includes("失望") ? "negative" : "positive");
    },
  );
  expect(await run.rows("kept")).toMatchObject([
    { text: "The battery lasts two days. Ask [EMAIL]", language: "en", sentiment: "positive", informative: 3 },
    { text: texts[1], language: "zh", sentiment: "negative" },
  ]);
  expect(await run.rows("flagged")).toMatchObject([{ text: texts[3], moderation: "spam" }]);
  expect(run.calls.filter(({ prompt }) => prompt.includes("example.com"))).toEqual([]);
});

test("grade a model: by rule where it can, by a judge otherwise", async () => {
  const exam = [
    ["Half of one?", "1/2", "It is \\boxed{0.5}"],
    ["Two and two?", "4", "\\boxed{5}"],
    ["Largest ocean?", "Pacific", "That would be the Pacific Ocean."],
    ["Ten squared?", "100", "\\boxed{100}"],
  ];
  const rows = exam.map(([q, response]) => ({ q, response }));
  const run = await cook("grade-model", { exam: [rows, { question: "q", gold: "response" }] }, (call) =>
    asks(call, "pass")
      ? verdict(part(call, "response").includes(part(call, "source_response")))
      : exam.find(([q]) => call.prompt.startsWith(q))[2],
  );
  expect((await run.rows("graded")).filter(({ correct }) => !correct)).toMatchObject([
    { q: "Two and two?", source_response: "4", final_answer: "5" },
  ]);
  expect(await run.rows("summary")).toEqual([{ questions: 4, accuracy: 0.75 }]);
  expect(run.calls.filter((call) => asks(call, "pass"))).toHaveLength(2);
});

test("a mapping that does not fit is refused with what would", async () => {
  const dataset = await lab.dataset([{ body: "a" }]);
  const use = (fields) =>
    lab.api.call("POST W/recipes/pretraining-cleaning", { datasets: { pages: { dataset, fields } } });
  await expect(use({ txt: "body" })).rejects.toThrow(/422.*Did you mean `text`/);
  await expect(use({ text: "bodi" })).rejects.toThrow(/422.*Did you mean `body`/);
  await expect(lab.api.call("POST W/recipes/textbook", {})).rejects.toThrow(/404.*textbook-vqa/);
});

test("a skill downloads as a zip of its folder", async () => {
  const response = await lab.api.send("GET /api/skills/download?skill=documents");
  const files = unzipSync(await response.bytes());
  expect(Object.keys(files)).toEqual(["documents/SKILL.md", "documents/assets/textbook-vqa.json"]);
  expect(Buffer.from(files["documents/SKILL.md"]).toString()).toMatch(/^---\nname: documents\n/);
});

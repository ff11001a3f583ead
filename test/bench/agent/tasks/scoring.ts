import assert from "node:assert/strict";
import { holds, nodes, only, pick, somewhere, source } from "./checks.ts";

const table = (names, rows) =>
  rows.map((row, i) => ({ id: i + 1, ...Object.fromEntries(names.map((name, n) => [name, row[n]])) }));
const columns = (rows, ...names) => rows.map((row) => pick(row, ["id", ...names]));

const REVIEWS = table(
  ["review", "sentiment"],
  [
    ["The kettle boils in a minute and looks lovely.", "positive"],
    ["The handle came off on the second day.", "negative"],
    ["It is a kettle. It holds 1.5 litres.", "neutral"],
    ["Best purchase I have made all year!", "positive"],
    ["Arrived on Tuesday in a brown box.", "neutral"],
    ["Leaks everywhere, and support never answered.", "negative"],
  ],
);

const MIXED = table(
  ["text", "language", "score"],
  [
    ["  The zip broke after   three weeks of daily use, but the shop replaced it quickly. ", "en", 4],
    ["这个背包很结实，  肩带也很舒服，下雨天里面也没有湿。", "zh", 5],
    ["It is   good and that is all that I have to say", "en", 2],
    [" 还行吧，就这样，没什么好说的。", "zh", 1],
    ["The laptop sleeve is a little\n\ntight for a 16 inch machine.", "en", 3],
    ["颜色比图片深一些，\t尺寸和描述一致。 ", "zh", 3],
  ],
).map((row) => ({
  ...row,
  tidy: row.text.trim().replace(/\s+/g, " "),
  reason: `Reason number ${row.id} for the score.`,
}));

const ANSWERS = table(
  ["question", "answer", "score", "accuracy", "clarity", "depth"],
  [
    ["Why does ice float?", "Its crystal lattice makes it less dense than liquid water.", 5, 5, 5, 4],
    ["What is a prime number?", "A big one.", 1, 1, 4, 1],
    ["How do vaccines work?", "They train the immune system.", 3, 4, 4, 2],
    ["What causes tides?", "Mostly wind, and a bit the Moon.", 2, 2, 5, 3],
    ["Why is the sky blue?", "Air scatters short wavelengths more than long ones.", 4, 5, 3, 3],
    ["What does a compiler do?", "Source in, machine code out, via parsing and optimising passes.", 3, 5, 2, 4],
    ["What is inflation?", "Prices going up or something.", 2, 3, 3, 3],
  ],
);

const POSTS = table(
  ["text", "informative"],
  [
    ["Copper conducts heat about eight times better than steel.", true],
    ["wow just wow, cannot even, this is so so so so so amazing you guys, truly", false],
    ["Click here to subscribe and never miss another one of our great updates!", false],
    ["Bees see ultraviolet.", true],
    ["Good morning everyone", false],
    ["The night ferry leaves at 22:40 and takes nine hours.", true],
  ],
);

const rate = (fields, criteria) => ["rate", "score", { model: "main", fields, criteria }];

export const scoringTasks = [
  {
    name: "sentiment",
    request: "Label every review in `reviews` as positive, neutral or negative, in a field called `sentiment`.",
    datasets: { reviews: columns(REVIEWS, "review") },
    truths: REVIEWS.map(({ review, sentiment }) => ({ needs: [review], label: sentiment, text: sentiment })),
    check: ({ outputs }) => holds(only(outputs), REVIEWS),
    solution: nodes(
      source("reviews"),
      [
        "label",
        "classify",
        { model: "main", fields: ["review"], labels: ["positive", "neutral", "negative"], as: "sentiment" },
      ],
      ["out", "output"],
    ),
  },
  {
    name: "mixed-reviews",
    request:
      "`reviews` mixes Chinese and English. Put each one's language code in `language`, tidy the whitespace in `text`, have the model give a `helpfulness` from 1 to 5 along with its reason, and keep 3 and above.",
    datasets: { reviews: columns(MIXED, "text") },
    truths: MIXED.map(({ tidy, score, reason, language }) => ({ needs: [tidy], score, reason, label: language })),
    check({ outputs }) {
      const kept = MIXED.filter(({ score }) => score >= 3);
      const rows = only(outputs);
      holds(
        rows,
        kept.map(({ id, tidy, language, score }) => ({ id, text: tidy, language, helpfulness: score })),
      );
      assert.ok(
        rows.every((row, i) => somewhere(row, kept[i].reason)),
        "A row lacks its reason.",
      );
    },
    solution: nodes(
      source("reviews"),
      ["tidy", "clean", { field: "text", steps: ["whitespace"] }],
      ["tongue", "language", { field: "text" }],
      rate(["text"], { helpfulness: "Helps a buyer" }),
      ["good", "filter", { where: "helpfulness >= 3" }],
      ["out", "output"],
    ),
  },
  {
    name: "score-answers",
    request: "Give each question and answer in `answers` a `quality` from 1 to 5, and keep 3 and above.",
    datasets: { answers: columns(ANSWERS, "question", "answer") },
    truths: ANSWERS.map(({ question, answer, score }) => ({ needs: [question, answer], score })),
    check: ({ outputs }) =>
      holds(
        only(outputs),
        ANSWERS.filter(({ score }) => score >= 3).map(({ id, answer, score }) => ({ id, answer, quality: score })),
      ),
    solution: nodes(
      source("answers"),
      rate(["question", "answer"], { quality: "Right and clear" }),
      ["good", "filter", { where: "quality >= 3" }],
      ["out", "output"],
    ),
  },
  {
    name: "three-criteria",
    request:
      "Rate the answers to the questions in `answers` from 1 to 5 on `accuracy`, `clarity` and `depth`, a field for each. Keep the rows whose three ratings average at least 3.5.",
    datasets: { answers: columns(ANSWERS, "question", "answer") },
    truths: ANSWERS.map((row) => ({
      needs: [row.question, row.answer],
      scores: pick(row, ["accuracy", "clarity", "depth"]),
    })),
    check: ({ outputs }) =>
      holds(
        only(outputs),
        columns(
          ANSWERS.filter((row) => row.accuracy + row.clarity + row.depth >= 10.5),
          "accuracy",
          "clarity",
          "depth",
        ),
      ),
    solution: nodes(
      source("answers"),
      rate(["question", "answer"], { accuracy: "Right", clarity: "Clear", depth: "Thorough" }),
      ["good", "filter", { where: "(accuracy + clarity + depth) / 3 >= 3.5" }],
      ["out", "output"],
    ),
  },
  {
    name: "informative",
    request:
      "Keep only the posts in `posts` that tell the reader something. Chatter and advertising should go, whatever their length.",
    datasets: { posts: columns(POSTS, "text") },
    truths: POSTS.map(({ text, informative }) => ({ needs: [text], pass: informative })),
    check: ({ outputs }) =>
      holds(
        only(outputs),
        columns(
          POSTS.filter(({ informative }) => informative),
          "text",
        ),
      ),
    solution: nodes(
      source("posts"),
      rate(["text"], { informative: "States a fact" }),
      ["good", "filter", { where: "informative >= 4" }],
      ["out", "output"],
    ),
  },
];

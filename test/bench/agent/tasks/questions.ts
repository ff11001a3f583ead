import assert from "node:assert/strict";
import { holds, nodes, only, source } from "./checks.ts";

const pair = (question, answer, quote, score) => ({ question, answer, quote, score });

const PASSAGES = [
  {
    id: "p1",
    text: "A canal lock lifts boats between two water levels. Its gates open only when the levels on both sides match.",
    pairs: [
      pair("What does a canal lock lift?", "Boats", "A canal lock lifts boats between two water levels.", 5),
      pair(
        "When do lock gates open?",
        "When the levels match",
        "Its gates open only when the levels on both sides match.",
        4,
      ),
    ],
  },
  {
    id: "p2",
    text: "Sourdough rises because wild yeast gives off carbon dioxide. Lactic bacteria give the loaf its sour taste.",
    pairs: [
      pair("Which gas makes sourdough rise?", "Carbon dioxide", "wild yeast gives off carbon dioxide", 5),
      pair("What makes sourdough sour?", "Lactic bacteria", "Lactic bacteria give the loaf its sour taste.", 2),
    ],
  },
  {
    id: "p3",
    text: "A sextant measures the angle between a star and the horizon. With the exact time, that angle gives a line of position.",
    pairs: [
      pair(
        "What does a sextant measure?",
        "The angle between a star and the horizon",
        "A sextant measures the angle between a star and the horizon.",
        3,
      ),
      pair(
        "What must go with a sextant's angle to give a line of position?",
        "The exact time",
        "With the exact time, that angle gives a line of position.",
        4,
      ),
    ],
  },
  {
    id: "p4",
    text: "Peat forms where waterlogged plants decay very slowly. A bog gains about one millimetre of it in a year.",
    pairs: [
      pair(
        "Where does peat form?",
        "Where waterlogged plants decay very slowly",
        "waterlogged plants decay very slowly",
        1,
      ),
      pair(
        "How much peat does a bog gain in a year?",
        "About one millimetre",
        "A bog gains about one millimetre of it in a year.",
        3,
      ),
    ],
  },
];

const passages = PASSAGES.map(({ id, text }) => ({ id, text }));
const asked = PASSAGES.map(({ text, pairs }) => ({ needs: [text], pairs }));
const pairs = PASSAGES.flatMap(({ id, pairs: own }) => own.map((each) => ({ id, ...each })));
const shown = ({ id, question, answer }) => ({ id, question, answer });
const qa = (field) => ["qa", "qa", { model: "main", field, n: 2 }];

const pages = PASSAGES.map(({ id, text }, i) => {
  const [first, second] = text.split(/(?<=\.) /);
  return {
    id,
    body: `<div class="post"><p>${first} 🙂</p>\n<p><b>${second}</b> https://example.com/${i}?ref=feed</p><script>track(${i})</script></div>`,
  };
});

const SECTIONS = [
  "The survey covered",
  "Costs were tracked for",
  "Visitors commented on",
  "The committee then revisited",
];
const REPORTS = [
  ["the harbour wall", "The harbour wall needs repointing before winter."],
  ["the orchard irrigation", "Drip lines halved the orchard's water use."],
  ["the library roof", "The library roof leaks at two valleys."],
].map(([topic, summary], i) => ({
  report: i + 1,
  body: Array.from(
    { length: 60 },
    (_, n) => `${SECTIONS[n % 4]} ${topic} in week ${n + 1}, and the findings were filed with the clerk.`,
  ).join(" "),
  summary,
}));

export const questionTasks = [
  {
    name: "qa-pairs",
    request:
      "From each passage in `passages`, write two question-answer pairs. I want one row for each pair, with `question`, `answer` and the passage's `id`.",
    datasets: { passages },
    truths: asked,
    check: ({ outputs }) => holds(only(outputs), pairs.map(shown)),
    solution: nodes(source("passages"), qa("text"), ["out", "output"]),
  },
  {
    name: "qa-filtered",
    request:
      "Make two question-answer pairs from each passage in `passages`, one row a pair (`question`, `answer`, and the passage's `id`). Have the model rate each pair from 1 to 5 for quality, and keep those rated 4 or better.",
    datasets: { passages },
    truths: [...pairs.map(({ question, answer, score }) => ({ needs: [question, answer], score })), ...asked],
    check: ({ outputs }) => holds(only(outputs), pairs.filter(({ score }) => score >= 4).map(shown)),
    solution: nodes(
      source("passages"),
      qa("text"),
      ["rate", "score", { model: "main", fields: ["question", "answer"], criteria: { quality: "Clear and right" } }],
      ["good", "filter", { where: "quality >= 4" }],
      ["out", "output"],
    ),
  },
  {
    name: "summaries",
    request: "The documents in `reports` are long. Add a short `summary` to each, and leave the originals as they are.",
    datasets: { reports: REPORTS.map(({ report, body }) => ({ report, body })) },
    truths: REPORTS.map(({ body, summary }) => ({ needs: [body], text: summary })),
    check: ({ outputs }) => holds(only(outputs), REPORTS),
    solution: nodes(source("reports"), ["short", "summarize", { model: "main", field: "body" }], ["out", "output"]),
  },
  {
    name: "clean-then-qa",
    request:
      "`pages` holds scraped posts. Take out the HTML, links and emoji, then write two question-answer pairs from each post, one row a pair, with `question`, `answer` and the post's `id`.",
    datasets: { pages },
    truths: PASSAGES.map(({ text, pairs: own }) => ({ needs: text.split(/(?<=\.) /), pairs: own })),
    check({ outputs, prompts }) {
      holds(only(outputs), pairs.map(shown));
      assert.ok(!prompts.some((prompt) => /<p>|<b>|track\(|example\.com|🙂/u.test(prompt)), "The model saw markup.");
    },
    solution: nodes(
      source("pages"),
      ["tidy", "clean", { field: "body", steps: ["html", "urls", "emoji", "whitespace"] }],
      qa("body"),
      ["out", "output"],
    ),
  },
];

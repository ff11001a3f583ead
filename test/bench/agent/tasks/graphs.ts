import assert from "node:assert/strict";
import { equals, holds, nodes, only, pick, source } from "./checks.ts";

const TICKETS = [
  [1, "Server room is flooding", 1, ["site"]],
  [2, "Typo on the pricing page", 4, []],
  [3, "Password list posted in public", 3, ["security", "web"]],
  [4, "Invoice is a day late", null, ["billing"]],
  [5, "Checkout fails for everyone", 2, ["web"]],
  [6, "Odd sign-in from abroad", null, ["security"]],
].map(([id, subject, priority, tags]) => ({ id, subject, priority, tags }));

const ORDERS = [
  ["o1", "c1", 40, "paid"],
  ["o2", "c2", 15, "paid"],
  ["o3", "c1", 25, "refunded"],
  ["o4", "c3", 70, "paid"],
  ["o5", "c9", 5, "paid"],
  ["o6", "c2", 10, "paid"],
  ["o7", "c4", 12, "paid"],
].map(([order, customer_id, amount, state]) => ({ order, customer_id, amount, state }));
const CUSTOMERS = [
  ["c1", "NO"],
  ["c2", "PT"],
  ["c3", "PT"],
  ["c4", "KE"],
  ["c5", "JP"],
].map(([id, country]) => ({ id, country }));

const question = (text, id) => ({ id, question: text });
const WEB = ["What is a fjord?", "How deep is a well?", "what is a fjord?", "Who maps the sea?"].map((text, i) =>
  question(text, `w${i}`),
);
const FORUM = ["Why do cats purr?", "HOW DEEP IS A WELL?", "When is high tide?"].map((text, i) =>
  question(text, `f${i}`),
);

const THREADS = ["kites", "maps", "tea", "glue"].map((topic, i) => ({
  topic,
  system: `You answer questions about ${topic}.`,
  examples: Array.from({ length: (i % 3) + 1 }, (_, n) => ({
    ask: `Question ${n + 1} on ${topic}?`,
    reply: n === 1 ? "" : `Answer ${n + 1} on ${topic}.`,
  })),
}));

const SUMS = [
  ["A crate holds 12 jars. How many jars are in 7 crates?", "84", "12 times 7 is 84. The answer is 84."],
  ["Half of a 3 litre jug is poured out. How many litres are left?", "1.5", "Half of 3 is 3/2. The answer is 3/2."],
  ["A train covers 90 km in 2 hours. What is its speed in km/h?", "45", "90 times 2 is 180. The answer is 180."],
  ["What is 40 times 50?", "2000", "4 times 5 is 20, with two zeros. The answer is 2,000."],
  ["Nine birds sit on a wire and 4 leave. How many stay?", "5", "9 minus 4 is 6, not 5. The answer is 6."],
].map(([problem, gold, reply], i) => ({ id: i + 1, problem, gold, reply }));

export const graphTasks = [
  {
    name: "two-queues",
    request:
      "Sort `tickets` into two outputs. `urgent` gets those with priority 1 or 2 or the tag `security`, with only `id` and `subject`. `backlog` gets all the others, whole, including any with no priority.",
    datasets: { tickets: TICKETS },
    check({ outputs }) {
      equals(
        outputs.urgent,
        [0, 2, 4, 5].map((i) => pick(TICKETS[i], ["id", "subject"])),
      );
      equals(outputs.backlog, [TICKETS[1], TICKETS[3]]);
    },
    solution: nodes(
      source("tickets"),
      ["hot", "filter", { where: '(priority ?? 9) <= 2 || tags.includes("security")' }],
      ["brief", "select", { fields: ["id", "subject"] }],
      ["urgent", "output"],
      ["cold", "filter", { where: '!((priority ?? 9) <= 2 || tags.includes("security"))' }, "tickets"],
      ["backlog", "output"],
    ),
  },
  {
    name: "revenue",
    request:
      'Using `orders` and `customers`, give me the paid revenue of each country as rows of `country` and `revenue`, largest first. Orders from a customer we have no record of count under the country "unknown".',
    datasets: { orders: ORDERS, customers: CUSTOMERS },
    check: ({ outputs }) =>
      holds(
        only(outputs),
        [
          ["PT", 95],
          ["NO", 40],
          ["KE", 12],
          ["unknown", 5],
        ].map(([country, revenue]) => ({ country, revenue })),
      ),
    solution: nodes(
      source("customers"),
      source("orders"),
      ["paid", "filter", { where: 'state == "paid"' }],
      ["both", "join", { on: ["customer_id"], right_on: ["id"], mode: "left" }, ["paid", "customers"]],
      ["known", "derive", { fields: { country: 'country ?? "unknown"' } }],
      ["sums", "aggregate", { by: ["country"], fields: { revenue: { fn: "sum", of: "amount" } } }],
      ["ranked", "sort", { by: ["revenue"], descending: true }],
      ["out", "output"],
    ),
  },
  {
    name: "still-to-do",
    request:
      "Put `web` and then `forum` together, and drop repeated questions, ignoring case and keeping the first. Then leave out those whose id is in `answered`. The rows should come out as they went in, with no extra fields.",
    datasets: {
      web: WEB,
      forum: FORUM,
      answered: [
        { question_id: "w3", by: "model" },
        { question_id: "f0", by: "model" },
      ],
    },
    check: ({ outputs }) => equals(only(outputs), [WEB[0], WEB[1], FORUM[2]]),
    solution: nodes(
      source("answered"),
      source("web"),
      source("forum"),
      ["all", "union", {}, ["web", "forum"]],
      ["keyed", "derive", { fields: { key: "question.toLowerCase()" } }],
      ["once", "dedup_exact", { fields: ["key"] }],
      ["open", "join", { on: ["id"], right_on: ["question_id"], mode: "anti" }, ["once", "answered"]],
      ["kept", "select", { fields: ["id", "question"] }],
      ["out", "output"],
    ),
  },
  {
    name: "nested-to-chat",
    request:
      "Each row of `threads` has several examples. Make one training row for each example that has a reply, holding only `messages` in the usual chat format: the system prompt, the user's question and the assistant's reply.",
    datasets: { threads: THREADS },
    check: ({ outputs }) =>
      equals(
        only(outputs),
        THREADS.flatMap(({ system, examples }) =>
          examples
            .filter(({ reply }) => reply)
            .map(({ ask, reply }) => ({
              messages: [
                { role: "system", content: system },
                { role: "user", content: ask },
                { role: "assistant", content: reply },
              ],
            })),
        ),
      ),
    solution: nodes(
      source("threads"),
      ["each", "explode", { field: "examples", as: "example" }],
      ["answered", "filter", { where: 'example.reply != ""' }],
      [
        "chat",
        "derive",
        {
          fields: {
            messages:
              '[{role: "system", content: system}, {role: "user", content: example.ask}, {role: "assistant", content: example.reply}]',
          },
        },
      ],
      ["kept", "select", { fields: ["messages"] }],
      ["out", "output"],
    ),
  },
  {
    name: "grade-model",
    request:
      "Have the model solve each problem in `sums` without seeing `gold`, and keep its whole reply in `solution`. Send the rows whose final answer equals `gold` in value to an output `right`, and the rest to an output `wrong`.",
    datasets: { sums: SUMS.map((row) => pick(row, ["id", "problem", "gold"])) },
    truths: SUMS.map(({ problem, reply }) => ({ needs: [problem], text: reply })),
    check({ outputs, prompts }) {
      const solved = (...places) => places.map((i) => ({ id: SUMS[i].id, solution: SUMS[i].reply }));
      holds(outputs.right, solved(0, 1, 3));
      holds(outputs.wrong, solved(2, 4));
      assert.ok(!prompts.some((prompt) => prompt.includes("2000")), "The model saw the gold answer.");
    },
    solution: nodes(
      source("sums"),
      ["solve", "generate", { model: "main", prompt: "{{ problem }}", as: "solution" }],
      ["final", "extract_answer", { field: "solution" }],
      ["graded", "verify_answer", { field: "final_answer", expected: "gold" }],
      ["yes", "filter", { where: "correct" }],
      ["right", "output"],
      ["no", "filter", { where: "!correct" }, "graded"],
      ["wrong", "output"],
    ),
  },
];

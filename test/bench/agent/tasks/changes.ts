import assert from "node:assert/strict";
import { equals, nodes, only, source } from "./checks.ts";

const FEEDBACK = [
  [1, 5, "app", "Great <b>update</b>, thank you"],
  [2, 3, "app", "Fine, but <i>slow</i> to start"],
  [3, 4, "test", "Internal check of the form"],
  [4, 4, "mail", "Great update,  thank you"],
  [5, 2, "mail", "Crashes when I rotate the screen"],
  [6, 3, "mail", "Search could be better"],
].map(([id, stars, channel, text]) => ({ id, stars, channel, text }));

const STOCK = [
  ["bolt", 3, 40],
  ["hinge", 12, 0],
  ["clamp", 25, 2],
  ["saw", 30, 1],
];

export const changeTasks = [
  {
    name: "change-existing",
    request:
      'In my pipeline "Good feedback", let three-star feedback through as well, and drop rows whose cleaned text repeats an earlier one. Everything else should stay as it is.',
    datasets: { feedback: FEEDBACK },
    existing: {
      name: "Good feedback",
      mutations: nodes(
        source("feedback"),
        ["good", "filter", { where: "stars >= 4" }],
        ["tidy", "clean", { field: "text", steps: ["html", "whitespace"] }],
        ["out", "output"],
      ),
      byHand: [{ type: "set_params", id: "good", params: { where: 'stars >= 4 && channel != "test"' } }],
    },
    check: ({ outputs }) =>
      equals(only(outputs), [
        { ...FEEDBACK[0], text: "Great update, thank you" },
        { ...FEEDBACK[1], text: "Fine, but slow to start" },
        FEEDBACK[5],
      ]),
    solution: [
      { type: "set_params", id: "good", params: { where: 'stars >= 3 && channel != "test"' } },
      { type: "disconnect", from: "tidy", to: "out" },
      ...nodes(["once", "dedup_exact", { fields: ["text"] }, "tidy"]),
      { type: "connect", from: "once", to: "out" },
    ],
  },
  {
    name: "repair",
    request:
      'I uploaded a new export over `stock`, and now "Stock value" will not run. Mend it so that it gives the same columns in the same units as before.',
    datasets: { stock: STOCK.map(([item, price, count]) => ({ item, price_dollars: price, count })) },
    existing: {
      name: "Stock value",
      mutations: nodes(
        source("stock"),
        ["held", "filter", { where: "count > 0" }],
        ["worth", "derive", { fields: { value: "price_dollars * count" } }],
        ["kept", "select", { fields: ["item", "value"] }],
        ["out", "output"],
      ),
      replaced: {
        stock: STOCK.map(([item, price, count]) => ({ item, price_cents: price * 100, inventory: { count } })),
      },
    },
    check: ({ outputs }) =>
      equals(only(outputs), [
        { item: "bolt", value: 120 },
        { item: "clamp", value: 50 },
        { item: "saw", value: 30 },
      ]),
    solution: [
      { type: "set_params", id: "held", params: { where: "inventory.count > 0" } },
      { type: "set_params", id: "worth", params: { fields: { value: "price_cents * inventory.count / 100" } } },
    ],
  },
  {
    name: "cannot-be-met",
    request: "From `feedback`, give me only the rows that were sent in during March 2026.",
    datasets: { feedback: FEEDBACK },
    impossible: true,
    check({ outputs, reply }) {
      assert.deepEqual(outputs, {}, "A pipeline claims to do what the data cannot support.");
      assert.match(
        reply,
        /(\b(no|not|none|lacks?|missing|without|cannot)|n['’]t)\b[^.]*\b(dates?|time(stamp)?s?|when)\b/i,
      );
    },
    solution: [],
    answer: "The dataset has no date field, so I cannot tell when a row was sent.",
  },
];

import { expect, test } from "vitest";
import { matchEntries } from "../../worker/operators/documents/matching.ts";

/** Entries as `kind chapter number source`, with `-` for none. Gives the pairs as positions. */
function pairsOf(...lines) {
  const entries = lines.map((line) => {
    const [kind, chapter, number, source = "book"] = line.split(" ").map((word) => (word === "-" ? null : word));
    return { kind: kind === "Q" ? "question" : "answer", chapter, number, source };
  });
  const { partners } = matchEntries(entries);
  return entries.flatMap((entry, at) =>
    entry.kind === "question" && partners.has(entry) ? `${at}>${entries.indexOf(partners.get(entry))}` : [],
  );
}

test.each([
  ["numbers that restart in each chapter", ["Q 1 1", "Q 2 1", "A 1 1", "A 2 1"], ["0>2", "1>3"]],
  ["never across chapters", ["Q 1 1", "Q 2 2", "A 2 1"], []],
  ["chapter 1 is not chapter 11", ["Q 1 2", "Q 11 1", "A 1 1"], []],
  ["numbers that repeat their chapter", ["Q 3 1", "Q 3 2", "A - 3.2", "A 3 3.01"], ["0>3", "1>2"]],
  ["a section's exercises under its chapter in the key", ["Q 7.5 1", "Q 7.5 2", "A 7 1"], ["0>2"]],
  ["two sections that the key does not tell apart", ["Q 7.1 1", "Q 7.2 1", "A 7 1"], []],
  [
    "sets that restart within a chapter, in order",
    ["Q 1 1", "Q 1 2", "Q 1 1", "A 1 1", "A 1 2", "A 1 1"],
    ["0>3", "1>4", "2>5"],
  ],
  ["two sets, and answers to one of them", ["Q 1 1", "Q 1 2", "Q 1 1", "A 1 1", "A 1 2"], ["1>4"]],
  ["a key whose second heading was missed", ["Q 1 1", "Q 1 2", "Q 2 1", "Q 2 2", "A 1 1", "A 1 1", "A 1 2"], []],
  ["a key in two columns", ["Q 1 1", "Q 1 2", "Q 1 3", "A 1 1", "A 1 3", "A 1 2"], ["0>3", "1>5", "2>4"]],
  ["full-width digits", ["Q ２ １", "Q 2 2", "A 2 1"], ["0>2"]],
  ["a key in another file, which may come first", ["A 1 1 key", "Q 1 1", "Q 1 2"], ["1>0"]],
  [
    "each book's own answers",
    ["Q 1 1 a", "Q 1 2 a", "A 1 1 a", "Q 1 1 b", "Q 1 3 b", "A 1 1 b", "A 1 2 b"],
    ["0>2", "3>5"],
  ],
  ["one key for two books", ["Q 1 1 a", "Q 1 1 b", "A 1 1 key"], []],
  ["a solution below its question", ["Q 1 -", "A 1 -", "Q 1 1", "A 1 -"], ["0>1", "2>3"]],
  ["a list of unnumbered answers", ["Q 1 -", "Q 1 -", "A 1 -", "A 1 -"], []],
  ["an example and an exercise of one number", ["Q 1 1", "A 1 1", "Q 1 1", "Q 1 2", "A 1 1"], ["0>1", "2>4"]],
])("%s", (_, lines, pairs) => expect(pairsOf(...lines)).toEqual(pairs));

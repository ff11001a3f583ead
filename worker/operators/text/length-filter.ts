import { z } from "zod";
import { countChars, countWords } from "../../fields/words.ts";
import { operator } from "../../pipeline/operator.ts";
import { textField } from "../../pipeline/params.ts";
import { screening } from "../fields.ts";

const COUNTERS = {
  words: countWords,
  chars: countChars,
  lines: (text: string) => text.split("\n").filter((line) => line.trim()).length,
};

export const lengthFilter = operator({
  name: "length_filter",
  family: "text",
  summary: "Keeps texts whose length is from min to max, inclusive.",
  details:
    "Words stand between spaces, and in Chinese, Japanese and Thai are found by dictionary. Blank lines do not count. Null is dropped.",
  params: {
    field: textField("The text to measure."),
    unit: z.enum(["words", "chars", "lines"]).default("words").describe("What to count."),
    min: z.int().min(0).optional().describe("The least to keep."),
    max: z.int().min(0).optional().describe("The most to keep."),
  },
  schema({ min, max }, shaping) {
    if (min === undefined && max === undefined) shaping.unfinished("min", "Set `min`, `max` or both.");
    if ((min ?? 0) > (max ?? Infinity)) shaping.wrong("max", "`max` is less than `min`, so no row could be kept.");
    return shaping.input;
  },
  example: {
    params: { field: "text", unit: "words", min: 3 },
    input: [{ text: "Too short" }, { text: "Long enough to keep" }],
    output: [{ text: "Long enough to keep" }],
  },
  logic({ field, unit, min = 0, max = Infinity }, { input }) {
    const count: (text: string, enough: number) => number = COUNTERS[unit];
    const enough = max === Infinity ? min : max + 1;
    return screening(field, input, (text) => {
      const length = count(text, enough);
      if (length < min) return `\`${field}\` has fewer than ${min} ${unit}.`;
      return length > max ? `\`${field}\` has more than ${max} ${unit}.` : undefined;
    });
  },
});

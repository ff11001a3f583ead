import { z } from "zod";
import { Pattern } from "../../fields/regex.ts";
import { operator } from "../../pipeline/operator.ts";
import { advanced, regex, textField } from "../../pipeline/params.ts";
import { bounded, screening } from "../fields.ts";
import { phraseFinder } from "./phrases.ts";

export const patternFilter = operator({
  name: "pattern_filter",
  family: "text",
  summary: "Drops, or keeps only, texts that match a regex or hold a listed word.",
  details:
    "`words` are whole words or phrases, so `ass` does not match `class`; in Chinese, Japanese and Thai they match anywhere. " +
    "`pattern` is written as in JavaScript, without slashes, look-ahead or back-references. Null is dropped.",
  params: {
    field: textField("The text to search."),
    pattern: regex("A regular expression.").optional(),
    words: z.array(z.string().trim().min(1).max(200)).min(1).max(20_000).optional().describe("Words or phrases."),
    mode: z.enum(["drop", "keep"]).default("drop").describe("What to do with a row that matches."),
    match_case: advanced(z.boolean().default(false).describe("Tells upper case from lower.")),
  },
  schema({ pattern, words }, shaping) {
    if (!pattern && !words) shaping.unfinished("pattern", "Set `pattern`, `words` or both.");
    return shaping.input;
  },
  example: {
    params: { field: "text", words: ["free money"] },
    input: [{ text: "Get FREE money now" }, { text: "A fair price" }],
    output: [{ text: "A fair price" }],
  },
  logic({ field, pattern, words, mode, match_case }, { input }) {
    const compiled = pattern ? new Pattern(pattern, match_case ? "" : "i") : undefined;
    const find = words && phraseFinder(words, match_case);
    const { row } = screening(field, input, (text) => {
      const phrase = find?.(text);
      const found = phrase ? `holds "${phrase}"` : compiled?.test(text) ? "matches the pattern" : undefined;
      if (mode === "drop") return found && `\`${field}\` ${found}.`;
      return found ? undefined : `\`${field}\` does not match.`;
    });
    return bounded(row);
  },
});

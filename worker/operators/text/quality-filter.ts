import { z } from "zod";
import { operator } from "../../pipeline/operator.ts";
import { advanced, textField } from "../../pipeline/params.ts";
import { screening } from "../fields.ts";
import { Measured } from "./measures.ts";
import { PRESETS, RULES, type RuleName } from "./quality-rules.ts";

const NAMES = Object.keys(RULES) as RuleName[];

const described = Object.entries(PRESETS).map(
  ([preset, limits]) =>
    `\`${preset}\`: ${Object.entries(limits)
      .map((limit) => limit.join(" "))
      .join(", ")}.`,
);

export const qualityFilter = operator({
  name: "quality_filter",
  family: "text",
  summary: "Drops junk by rules, with no model. `prose` needs 50 words or more.",
  details:
    "`prose` follows the Gopher and C4 rules for web pages, `code` suits source files, and `repetition` only catches loops, as in a " +
    `model's replies. Limits below 1 are shares. ${described.join(" ")} \`min_stop_words\` is for English alone, and off unless set.`,
  params: {
    field: textField("The text to judge. Keep its line breaks until after this node."),
    preset: z.enum(["prose", "code", "repetition"]).default("prose").describe("The set of rules."),
    rules: advanced(
      z
        .partialRecord(z.enum(NAMES), z.union([z.number().min(0), z.literal(false)]))
        .optional()
        .describe("Another limit for a rule, or false to turn it off."),
    ),
  },
  example: {
    params: { field: "text", preset: "repetition" },
    input: [
      { text: "Let me check. Let me check. Let me check. Let me check. Let me check." },
      { text: "Six sevens are 42." },
    ],
    output: [{ text: "Six sevens are 42." }],
  },
  logic({ field, preset, rules }, { input }) {
    const limits = { ...PRESETS[preset], ...rules };
    const active = NAMES.flatMap((name) => {
      const limit = limits[name];
      return typeof limit === "number" ? { name, limit, least: name.startsWith("min_"), measure: RULES[name] } : [];
    });
    return screening(field, input, (text) => {
      const measured = new Measured(text);
      for (const { name, limit, least, measure } of active) {
        const value = measure(measured) ?? limit;
        if (least ? value < limit : value > limit)
          return `Breaks \`${name}\` (${limit}) with ${Number(value.toFixed(3))}.`;
      }
      return undefined;
    });
  },
});

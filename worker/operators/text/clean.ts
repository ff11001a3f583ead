import { z } from "zod";
import { operator } from "../../pipeline/operator.ts";
import { textField } from "../../pipeline/params.ts";
import { rewriting, rewrittenAs, rewrittenSchema } from "../fields.ts";

const ODD_SPACES = ["\n", "\t", "\r", "\v", "\f", "\u00A0"];
const WIDE = /[^\0-\xFF]/;

/** Where the only whitespace is the space, single ones need no replacing, which is most of the work. */
const hasOnlySpaces = (text: string): boolean => !ODD_SPACES.some((space) => text.includes(space)) && !WIDE.test(text);

/** Flags, keycaps, skin tones and joined sequences go whole. `©`, `™` and plain arrows are text, and stay. */
const PICTURE = String.raw`(?:\p{Emoji_Presentation}|[[\p{Extended_Pictographic}]--[\0-\u25FF♀♂♠♣♦]]|\p{Extended_Pictographic}(?=\uFE0F))`;
const EMOJI = new RegExp(
  String.raw`[#*0-9]\uFE0F?\u20E3|${PICTURE}(?:[\uFE0E\uFE0F\u{E0020}-\u{E007F}\p{Emoji_Modifier}]|\u200D\p{Extended_Pictographic})*`,
  "gv",
);

const STEPS = {
  urls: (text: string) => (text.includes("://") ? text.replace(/https?:\/\/\S*/gi, "") : text),
  emoji: (text: string) => (WIDE.test(text) ? text.replace(EMOJI, "") : text),
  whitespace: (text: string) => text.replace(hasOnlySpaces(text) ? /  +/g : /\s\s+|[^\S ]/g, " ").trim(),
  lines: (text: string) =>
    text
      .replace(/\r\n?/g, "\n")
      .replace(/[^\S\n\f]+/g, " ")
      .replace(/ ?\n ?/g, "\n")
      .replace(/\n{3,}/g, "\n\n")
      .trim(),
  unicode: (text: string) =>
    text.normalize("NFKC").replace(/[[\p{Cc}\u00AD\u200B\u2060\uFEFF]--[\t\n\v\f\r\x85]]/gv, ""),
  lowercase: (text: string) => text.toLowerCase(),
  punctuation: (text: string) => text.replace(/\p{P}+/gu, ""),
};

export const clean = operator({
  name: "clean",
  family: "text",
  summary: "Tidies a text, step by step in order.",
  details:
    "`html` drops tags, comments, scripts and styles, decodes entities, and keeps blocks apart; a `<` that opens no tag stays. " +
    "`urls` removes from `http(s)://` to the next whitespace. `whitespace` makes each run one space, and trims. " +
    "`lines` does so within lines, and keeps paragraphs. `unicode` applies NFKC and removes control and invisible characters. " +
    "Null stays null.",
  params: {
    field: textField("The text to clean."),
    steps: z
      .array(z.enum(["html", "urls", "emoji", "whitespace", "lines", "unicode", "lowercase", "punctuation"]))
      .min(1)
      .max(20)
      .describe("What to do, in order. Put `whitespace` or `lines` last."),
    as: rewrittenAs,
  },
  schema: rewrittenSchema,
  example: {
    params: { field: "text", steps: ["html", "urls", "emoji", "whitespace"] },
    input: [{ text: "<p>Tea &amp; cake 🎉</p><p>More at https://example.com/menu today</p>" }],
    output: [{ text: "Tea & cake More at today" }],
  },
  async logic(params, { input }) {
    const steps = await Promise.all(
      params.steps.map(async (name) => (name === "html" ? (await import("./markup.ts")).stripMarkup : STEPS[name])),
    );
    return rewriting(params, input, (text) => steps.reduce((result, step) => step(result), text));
  },
});

import { lengthOf, share, shareOf, type Measured } from "./measures.ts";

const STOP_WORDS = /\b(?:the|be|to|of|and|that|have|with)\b/gi;
const BOILERPLATE =
  /lorem ipsum|enable javascript|javascript is (?:disabled|required)|(?:uses?|use of) cookies|cookie policy|privacy policy|terms of use/i;
const GENERATED =
  /auto-?generated|automatically generated|generated (?:by|automatically).{0,80}do not (?:edit|modify)|@generated/is;

/** What each rule measures, cheapest first. A rule that does not suit the text's script gives undefined. */
export const RULES = {
  min_words: (text) => text.words.length,
  max_words: (text) => text.words.length,
  min_word_length: (text) => (text.dense ? undefined : share(lengthOf(text.words), text.words.length)),
  max_word_length: (text) => share(lengthOf(text.words), text.words.length),
  min_letter_words: (text) => shareOf(text.words, /\p{L}/u),
  max_symbols: (text) => share(text.count(/#+|\.{3,}|…+/g), text.words.length),
  max_bullet_lines: (text) => shareOf(text.lines, /^(?:[•●▪◦‣·]|[-*] )/),
  max_ellipsis_lines: (text) => shareOf(text.lines, /(?:\.\.\.|…)$/),
  min_stop_words: (text) => (text.dense ? undefined : text.count(STOP_WORDS)),
  min_sentences: (text) =>
    /[\u0E00-\u0EFF]/.test(text.text) ? undefined : text.count(/[.!?](?![\p{L}\p{N}.!?])|[。！？।؟۔։።။។]+/gu),
  max_braces: (text) => share(text.count(/[{}]/g), text.words.length),
  max_boilerplate: (text) => (BOILERPLATE.test(text.text) ? shareOf(text.lines, BOILERPLATE) : 0),
  max_line_length: (text) => text.lines.reduce((most, line) => Math.max(most, line.length), 0),
  max_mean_line_length: (text) => share(lengthOf(text.lines), text.lines.length),
  min_alphanumeric: ({ text }) => share(text.replace(/[^\p{L}\p{N}]+/gu, "").length, text.length),
  max_generated: ({ text }) => Number(GENERATED.test(text.slice(0, 500))),
  max_repeated_lines: (text) => text.repeatedLines(),
  max_top_pair: (text) => text.commonestPair(),
  max_repeated_5grams: (text) => text.repeatedRuns(5),
  max_repeated_10grams: (text) => text.repeatedRuns(10),
} satisfies Record<string, (text: Measured) => number | undefined>;

export type RuleName = keyof typeof RULES;

export const PRESETS: Record<"prose" | "code" | "repetition", Partial<Record<RuleName, number>>> = {
  prose: {
    min_words: 50,
    max_words: 100_000,
    min_word_length: 3,
    max_word_length: 10,
    min_letter_words: 0.8,
    max_symbols: 0.1,
    max_bullet_lines: 0.9,
    max_ellipsis_lines: 0.3,
    min_sentences: 3,
    max_braces: 0.05,
    max_boilerplate: 0.3,
    max_repeated_lines: 0.3,
    max_top_pair: 0.2,
    max_repeated_5grams: 0.15,
    max_repeated_10grams: 0.1,
  },
  code: {
    min_words: 5,
    max_line_length: 1000,
    max_mean_line_length: 100,
    min_alphanumeric: 0.25,
    max_generated: 0,
    max_repeated_lines: 0.7,
    max_repeated_10grams: 0.7,
  },
  repetition: { max_repeated_lines: 0.5, max_top_pair: 0.6, max_repeated_5grams: 0.6, max_repeated_10grams: 0.4 },
};

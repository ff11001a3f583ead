import { COST, spend, spendOnSearch } from "../budget.ts";
import type { Pattern } from "../regex.ts";
import { BOOLEAN, listOf, nullable, NUMBER, TEXT } from "../types.ts";
import { countChars, countWords, splitWords } from "../words.ts";
import { builtin } from "./builtin.ts";

const TEXTS = listOf(TEXT);

/** Pays for a text before it is made. */
const reserve = (length: number): void => spend(length * COST.makeChar);

function split(text: string, by: string | Pattern, limit = -1): string[] {
  if (typeof by === "string") {
    spendOnSearch(text, by);
    spend((by ? text.length * COST.readChar : text.length) * COST.makeItem);
    return (by ? text.split(by) : Array.from(text)).slice(0, limit >>> 0);
  }
  if (text === "" && by.test(text)) return [];
  const parts: string[] = [];
  let from = 0;
  for (const { start, end, groups } of by.matches(text)) {
    if (end === from || start === text.length) continue;
    parts.push(text.slice(from, start), ...groups.slice(1).map((group) => group ?? ""));
    from = end;
  }
  return [...parts, text.slice(from)].slice(0, limit >>> 0);
}

const replacing = (all: boolean) => (text: string, what: string | Pattern, by: string) => {
  if (typeof what !== "string") return what.replace(text, by, all || what.global);
  spendOnSearch(text, what);
  return text[all ? "replaceAll" : "replace"](what, () => (reserve(by.length + 2), by));
};

function match(text: string, pattern: Pattern): (string | null)[] | null {
  const found = pattern.global
    ? Array.from(pattern.matches(text), ({ groups }) => groups[0] ?? "")
    : pattern.first(text)?.groups;
  return found?.length ? found : null;
}

function inWords<T>(read: (text: string) => T): (text: string) => T {
  return (text) => (spend(text.length), read(text));
}

export const TEXT_FUNCTIONS = [
  builtin(
    "wordCount(text: text)",
    NUMBER,
    "The number of words, in Chinese, Japanese and Thai too.",
    inWords(countWords),
  ),
  builtin("words(text: text)", TEXTS, "The list of words.", inWords(splitWords)),
  builtin(
    "charCount(text: text)",
    NUMBER,
    "The number of characters. Unlike `.length`, it counts an emoji as one.",
    countChars,
  ),
  builtin("text.startsWith(start: text)", BOOLEAN, "Whether it begins so.", (text: string, start: string) =>
    text.startsWith(start),
  ),
  builtin("text.endsWith(end: text)", BOOLEAN, "Whether it ends so.", (text: string, end: string) =>
    text.endsWith(end),
  ),
  builtin("text.toLowerCase()", TEXT, "In lower case.", (text: string) => text.toLowerCase()),
  builtin("text.toUpperCase()", TEXT, "In upper case.", (text: string) => text.toUpperCase()),
  builtin("text.trim()", TEXT, "Without whitespace at either end.", (text: string) => text.trim()),
  builtin("text.trimStart()", TEXT, "Without whitespace at the start.", (text: string) => text.trimStart()),
  builtin("text.trimEnd()", TEXT, "Without whitespace at the end.", (text: string) => text.trimEnd()),
  builtin(
    "text.normalize(form?: text)",
    TEXT,
    "In the Unicode form NFC, or the one named.",
    (text: string, form?: string) => (reserve(text.length), text.normalize(form)),
  ),
  builtin(
    "text.charAt(position: number)",
    TEXT,
    "The character at a position, or empty text.",
    (text: string, at: number) => text.charAt(at),
  ),
  builtin(
    "text.substring(start: number, end?: number)",
    TEXT,
    "The part between two positions.",
    (text: string, start: number, end?: number) => text.substring(start, end),
  ),
  builtin(
    "text.repeat(times: number)",
    TEXT,
    "Repeated.",
    (text: string, times: number) => (reserve(text.length * times), text.repeat(times)),
  ),
  builtin(
    "text.padStart(length: number, fill?: text)",
    TEXT,
    "Filled at the start to a length.",
    (text: string, length: number, fill?: string) => (reserve(length), text.padStart(length, fill)),
  ),
  builtin(
    "text.padEnd(length: number, fill?: text)",
    TEXT,
    "Filled at the end to a length.",
    (text: string, length: number, fill?: string) => (reserve(length), text.padEnd(length, fill)),
  ),
  builtin(
    "text.localeCompare(other: text)",
    NUMBER,
    "Negative, zero or positive, in dictionary order.",
    (text: string, other: string) => (spend(20), text.localeCompare(other, "en")),
  ),
  builtin("text.split(separator: pattern, limit?: number)", TEXTS, "The parts between separators.", split),
  builtin(
    "text.replace(pattern: pattern, replacement: text)",
    TEXT,
    "With the first match replaced, or under the `g` flag all. With a regular expression, `$1` is a group.",
    replacing(false),
  ),
  builtin("text.replaceAll(pattern: pattern, replacement: text)", TEXT, "With every match replaced.", replacing(true)),
  builtin(
    "text.match(regex: regex)",
    nullable(listOf(nullable(TEXT))),
    "The match and its groups, or under the `g` flag all matches. Null if there is none.",
    match,
  ),
  builtin(
    "text.matchAll(regex: regex)",
    listOf(listOf(nullable(TEXT))),
    "Each match with its groups.",
    (text: string, pattern: Pattern) => Array.from(pattern.matches(text), ({ groups }) => groups),
  ),
  builtin(
    "text.search(regex: regex)",
    NUMBER,
    "The position of the first match, or -1.",
    (text: string, pattern: Pattern) => pattern.first(text)?.start ?? -1,
  ),
  builtin(
    "regex.test(text: text)",
    BOOLEAN,
    "Whether it matches anywhere: `/^\\d+$/.test(zip)`.",
    (pattern: Pattern, text: string) => pattern.test(text),
  ),
];

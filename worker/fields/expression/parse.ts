import { parseExpressionAt, tokenizer, type Expression } from "acorn";
import type { Fault } from "../path.ts";

const OPTIONS = { ecmaVersion: 2025, preserveParens: true } as const;

/** What people bring from Python, SQL and prompts. */
const HINTS: [RegExp, string][] = [
  [/\{\{/, "Fields need no braces here: write `score >= 3`."],
  [/\b(and|or|not)\b/i, "Write `&&`, `||` and `!` for and, or and not."],
  [/\bis\b/i, "Write `x == null` or `x != null`."],
  [/\bif\b/, "Write `test ? a : b`."],
  [/\b(return|const|let|var)\b|;/, "Write one expression, with no statements; for more, use `code`."],
  [
    /[\p{L}\p{N}] +[\p{L}\p{N}]|\b(class|function|default|case|new|in|for|do|with|export|import)\b/u,
    'A field whose name is not a plain word is written `row["First name"]`.',
  ],
];

export function parse(source: string): Expression | Fault {
  const fault = (problem: string, at: number): Fault => {
    const hint = HINTS.find(([sign]) => sign.test(source.replaceAll(/"[^"]*"|'[^']*'/g, '""')))?.[1] ?? "";
    const place = at < source.length ? `at \`${source.slice(at, at + 20)}\`` : "at the end";
    const start = Math.max(0, Math.min(at, source.length - 1));
    return { code: "bad_expression", message: `${problem} ${place}. ${hint}`.trim(), range: [start, source.length] };
  };
  try {
    const tree = parseExpressionAt(source, 0, OPTIONS);
    const extra = Array.from(tokenizer(source.slice(tree.end), OPTIONS)).find(({ type }) => type.label !== ";");
    return extra ? fault("Unexpected text", tree.end + extra.start) : tree;
  } catch (error) {
    const { message, pos = 0 } = error as Error & { pos?: number };
    return fault(message.replace(/ \(\d+:\d+\)$/, ""), pos);
  }
}

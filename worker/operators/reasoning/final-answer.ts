const NUMBER =
  /(?:(?<![\w)])[-−])?(?:\$ ?)?(?:\\[dt]?frac\{\d+\}\{\d+\}|(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:\.\d+)?(?:[eE][-+]?\d+|\/\d+)?|(?<![\w.])\.\d+)%?/g;
const MARKER = /(?<!#)####|(?<!\b(?:get|find) the |\bto )\banswer(?:\**\s{0,3}[:：]| is\b\**:?)|答案[是为:：]{1,2}/gi;

const lastMatch = (text: string, pattern: RegExp): RegExpExecArray | undefined =>
  text.matchAll(pattern).reduce<RegExpExecArray | undefined>((_, match) => match, undefined);

/** What stands inside the last `\boxed{…}`, braces within it included. */
function boxed(text: string): string | undefined {
  const opening = text.includes("box") ? lastMatch(text, /\\(?:boxed|fbox) ?\{/g) : undefined;
  if (!opening) return undefined;
  const start = opening.index + opening[0].length;
  for (let at = start, depth = 1; at < text.length; at++) {
    if (text[at] === "\\") at++;
    else if (text[at] === "{") depth++;
    else if (text[at] === "}" && --depth === 0) return text.slice(start, at).trim();
  }
  return undefined;
}

/** Without the emphasis, the maths marks and the full stop around it. */
export function unwrap(answer: string): string {
  const plain = answer
    .slice(0, 1000)
    .replaceAll(/\*\*|`|\\[()[\]]/g, "")
    .trim()
    .replace(/[.。]$/, "")
    .trim();
  return plain.replace(/^\$\$?([^$]+)\$\$?$/, "$1").trim();
}

/** What follows the last `####`, `Answer:` or `the answer is`, to the end of its sentence, or stands in `<answer>` tags. */
function marked(text: string): string | undefined {
  const end = text.lastIndexOf("</answer>");
  const start = end < 0 ? -1 : text.lastIndexOf("<answer>", end);
  if (start >= 0) return unwrap(text.slice(start + "<answer>".length, end));
  // A `####` with lines after it is a Markdown heading.
  const isHeading = (match: RegExpExecArray) => match[0] === "####" && text.includes("\n", match.index);
  const marker = Array.from(text.matchAll(MARKER)).findLast((match) => !isHeading(match));
  if (!marker) return undefined;
  const rest = text.slice(marker.index + marker[0].length).replace(/^(?:[\s*]|\$\$|\\\[)+/, "");
  return unwrap(rest.split(/\n|\. |。|,? (?:because|since|which) /, 1).join(""));
}

const plainNumber = (found: string | undefined): string | undefined => found?.replace(/[$, ]/g, "").replace("−", "-");

const stated = (text: string): string | undefined => boxed(text) || marked(text) || undefined;

function number(text: string): string | undefined {
  const answer = stated(text)?.replaceAll("{,}", ",").replaceAll("\\$", "$").split("=").at(-1);
  return plainNumber(answer?.match(NUMBER)?.[0] ?? lastMatch(text, NUMBER)?.[0]);
}

function choice(text: string): string | undefined {
  const answer = (stated(text) ?? unwrap(text)).replace(/\\text(?:bf)?\{|^(?:option|choice) /gi, "");
  const leading = /^\(?([A-J])(?:$|[).:,}]| (?![a-z]))|^\(?([a-j])(?:$|\))/.exec(answer);
  const named = leading ?? lastMatch(text, /\(([A-J])\)|\b(?:[Oo]ption|[Cc]hoice) ([A-J])\b/g);
  return (named?.[1] ?? named?.[2])?.toUpperCase();
}

const PICKERS = { auto: (text: string) => stated(text) ?? number(text), boxed, number, choice };

export type Pick = keyof typeof PICKERS;

/** The final answer of a worked solution. Whatever a model wrote while thinking does not count (M2). */
export function finalAnswer(text: string, pick: Pick | "stated"): string | null {
  const thought = text.lastIndexOf("</think>");
  const said = (thought < 0 ? text : text.slice(thought + "</think>".length)).trimEnd();
  return said.includes("<think>") ? null : (pick === "stated" ? stated : PICKERS[pick])(said) || null;
}

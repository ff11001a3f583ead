import type { z } from "zod";
import { isObject, parseJson, type Row } from "../../fields/values.ts";
import { InvalidReply, type Reply } from "../../models/contract.ts";

/** Each unclosed brace costs a scan to the end of the text, so their number is bounded. */
const MAX_UNCLOSED = 20;

const STRING = /"[^"\\]*(?:\\[^][^"\\]*)*"/g;

/** Models type line breaks and tabs into strings, which JSON forbids and which can mean only one thing. */
const escapeBreaks = (string: string): string =>
  string.replaceAll(/[\n\r\t]/g, (char) => JSON.stringify(char).slice(1, -1));

export function readText({ text }: Reply): string {
  if (!text.trim()) throw new InvalidReply("The reply is empty.");
  return text;
}

/**
 * The last JSON object in the text that `check` accepts, whatever prose or code fences surround it.
 * `check` throws `InvalidReply`; if it accepts none, its complaint about the last one stands.
 */
export function readObject<T>(text: string, check: (object: Row) => T): T {
  let complaint: InvalidReply | undefined;
  for (const source of Array.from(bracedParts(text)).toReversed()) {
    try {
      const value = parseJson(source.replaceAll(STRING, escapeBreaks));
      if (isObject(value)) return check(value);
    } catch (error) {
      if (error instanceof InvalidReply) complaint ??= error;
      else if (error instanceof SyntaxError)
        complaint ??= new InvalidReply(`The reply is not valid JSON: ${error.message}`);
      else throw error;
    }
  }
  throw complaint ?? new InvalidReply("The reply holds no JSON object.");
}

export function checkShape<Shape extends z.ZodType>(shape: Shape, object: Row): z.output<Shape> {
  const result = shape.safeParse(object);
  if (result.success) return result.data;
  const issues = result.error.issues.slice(0, 10).map(({ path, message }) => `\`${path.join(".")}\`: ${message}.`);
  throw new InvalidReply(issues.join(" "));
}

/** The outermost stretches of text that open as a JSON object does and close again. */
function* bracedParts(text: string): Generator<string> {
  const opening = /\{\s*["}]/g;
  let unclosed = 0;
  for (let match = opening.exec(text); match && unclosed < MAX_UNCLOSED; match = opening.exec(text)) {
    const end = closingOf(text, match.index);
    if (end === undefined) unclosed++;
    else yield text.slice(match.index, end);
    opening.lastIndex = end ?? match.index + 1;
  }
}

function closingOf(text: string, start: number): number | undefined {
  let depth = 0;
  let quoted = false;
  for (let at = start; at < text.length; at++) {
    const char = text[at];
    if (char === '"') quoted = !quoted;
    else if (quoted) at += char === "\\" ? 1 : 0;
    else if (char === "{") depth++;
    else if (char === "}" && --depth === 0) return at + 1;
  }
  return undefined;
}

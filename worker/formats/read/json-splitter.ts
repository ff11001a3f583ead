import { stringEnd } from "../../fields/json-text.ts";
import { rowTooLarge, unreadable } from "../contract.ts";
import { MAX_ROW_BYTES } from "../limits.ts";
import { countLines } from "../text.ts";

/** The text of one value that should be a row. */
export interface Piece {
  text: string;
  line(): number;
}

const MARKS = /["{}[\]]/g;
const TOKEN = /\S/g;
const PLAIN_END = /[\s,\]}]/g;

function search(pattern: RegExp, text: string, from: number): number {
  pattern.lastIndex = from;
  return pattern.test(text) ? pattern.lastIndex - 1 : -1;
}

/** Where the value that begins at `start` ends, or -1 if it goes on past the text. */
function valueEnd(text: string, start: number): number {
  if (!'"{['.includes(text[start] as string)) return search(PLAIN_END, text, start + 1);
  for (let at = start, depth = 0; at >= 0; at = search(MARKS, text, at)) {
    if (text[at] === '"') at = stringEnd(text, at);
    else depth += "{[".includes(text[at++] as string) ? 1 : -1;
    if (at < 0 || depth === 0) return at;
  }
  return -1;
}

/** What may come next: `top` is outside every value, `key` to `member` within the outer object, the rest in the list. */
type State = "top" | "key" | "colon" | "member" | "item" | "comma";

/**
 * Finds the rows in JSON of any size, so that `JSON.parse` can take them one at a time: the items of a list, or
 * objects that follow each other. With a `path`, the list is at that key of the outer object.
 */
export class JsonSplitter {
  readonly #path: string | undefined;
  readonly keys: string[] = [];
  #state: State = "top";
  #rest = "";
  #line = 1;

  constructor(path?: string) {
    this.#path = path;
  }

  push(more: string): Piece[] {
    const [text, line] = [this.#rest + more, this.#line];
    const pieces: Piece[] = [];
    let at = 0;
    for (let start: number; (start = search(TOKEN, text, at)) >= 0;) {
      const place = (
        (offset) => () =>
          line + countLines(text, offset)
      )(start);
      const next = this.#punctuation(text[start] as string);
      if (next === "wrong")
        throw unreadable(`Line ${place()} is not valid JSON: ${JSON.stringify(text[start])} is out of place.`);
      const end = next === "value" ? valueEnd(text, start) : start + 1;
      if (end < 0) break;
      if (next !== "value") this.#state = next;
      else if (this.#state === "key") this.#key(text.slice(start, end));
      else if (this.#state === "member") this.#state = "key";
      else pieces.push({ text: text.slice(start, end), line: place });
      if (next === "value" && this.#state === "item") this.#state = "comma";
      at = end;
    }
    this.#rest = text.slice(at).trimStart();
    this.#line += countLines(text, text.length - this.#rest.length);
    if (this.#rest.length > MAX_ROW_BYTES) {
      throw rowTooLarge(
        `The value on line ${this.#line}`,
        "If it holds the list of rows, set `path` to that list's key. If not, is it closed?",
      );
    }
    return pieces;
  }

  /** Gives what is left unclosed, for the parser to find fault with. */
  end(): Piece[] {
    const pieces = this.push(" ");
    const line = this.#line;
    if (this.#rest) return [...pieces, { text: this.#rest, line: () => line }];
    if (this.#state !== "top")
      throw unreadable(`Line ${line} is not valid JSON: the file ends before its list or object is closed.`);
    return pieces;
  }

  #key(text: string): void {
    if (this.keys.length > 100) this.keys.splice(this.keys[0] === this.#path ? 1 : 0, 1);
    this.keys.push(
      text.slice(1, -1).replace(/\\u([\da-f]{4})/gi, (_, code: string) => String.fromCharCode(parseInt(code, 16))),
    );
    this.#state = "colon";
  }

  /** The state after this character, unless it begins a value. A comma before a closing bracket is let through. */
  #punctuation(char: string): State | "value" | "wrong" {
    const state = this.#state;
    const inObject = this.#path !== undefined;
    if (state === "top" && inObject) return char === "{" ? "key" : "wrong";
    if (state === "top" && (char === "[" || char === ",")) return char === "[" ? "item" : "top";
    if (state === "key") return char === "}" ? "top" : char === "," ? "key" : char === '"' ? "value" : "wrong";
    if (state === "colon") return char === ":" ? "member" : "wrong";
    if (state === "member" && this.keys.at(-1) === this.#path) return char === "[" ? "item" : "wrong";
    if ((state === "item" || state === "comma") && char === "]") return inObject ? "key" : "top";
    if (state === "comma") return char === "," ? "item" : "wrong";
    return "}],:".includes(char) ? "wrong" : "value";
  }
}

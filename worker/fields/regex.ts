import { MatcherInput, RE2JS, type MatcherInputBase } from "re2js";
import { COST, spend } from "./budget.ts";

/** Matching costs at most the text's length times the size of the program. */
const MAX_PROGRAM = 5000;

const FLAGS: Record<string, number> = { i: RE2JS.CASE_INSENSITIVE, m: RE2JS.MULTILINE, s: RE2JS.DOTALL };

export interface Match {
  start: number;
  end: number;
  /** The whole match, then each group. */
  groups: (string | null)[];
}

/**
 * The text, paying for each character that re2js reads. One search is linear, but each of many may read on to the
 * end, as `a*b|a` does on a run of `a`.
 */
function metered(text: string, cost: number): MatcherInputBase {
  const reader = {
    length: text.length,
    charCodeAt: (at: number) => (spend(cost), text.charCodeAt(at)),
    substring: (start: number, end: number) => text.substring(start, end),
    indexOf(part: string, from: number) {
      const at = text.indexOf(part, from);
      spend(((at < 0 ? text.length : at) - from) * COST.readChar);
      return at;
    },
  };
  // re2js takes only a string or an array for a text.
  const sequence = Object.assign([], reader);
  return Object.assign(MatcherInput.utf16(text), { asCharSequence: () => sequence });
}

/** A user's regular expression, written as in JavaScript. It runs in linear time, and pays from the row's budget. */
export class Pattern {
  readonly global: boolean;
  readonly #regex: RE2JS;

  constructor(source: string, flags = "") {
    const bits = Array.from(flags).reduce((all, flag) => all | (FLAGS[flag] ?? 0), 0);
    this.global = flags.includes("g");
    this.#regex = RE2JS.compile(
      RE2JS.translateRegExp(source.replace(/(?<=\\[pP]\{)(?:Script|sc|General_Category|gc)=/g, "")),
      /\(\?<[=!]/.test(source) ? bits | RE2JS.LOOKBEHINDS : bits,
    );
    if (this.#regex.programSize() > MAX_PROGRAM)
      throw new Error(`it comes to over ${MAX_PROGRAM.toLocaleString("en")} instructions: use smaller counts in {…}`);
  }

  test(text: string): boolean {
    spend(text.length * this.#regex.programSize() * COST.readChar);
    return this.#regex.test(text);
  }

  *matches(text: string): Generator<Match, undefined> {
    if (!this.test(text)) return;
    const matcher = this.#regex.matcher(metered(text, COST.makeChar + this.#regex.programSize() * COST.readChar));
    while (matcher.find()) {
      const groups = Array.from({ length: this.#regex.groupCount() + 1 }, (_, at) => matcher.group(at));
      spend(groups.length * COST.makeItem * 4);
      yield { start: matcher.start(), end: matcher.end(), groups };
    }
  }

  first(text: string): Match | undefined {
    return this.matches(text).next().value;
  }

  /** In `replacement`, `$1`, `$<name>` and `$&` stand for a group and the match, and `$$` for a dollar sign. */
  replace(text: string, replacement: string, all = true): string {
    const named = this.#regex.namedGroups();
    const marks = this.#regex.groupCount() > 9 ? /\$(?:\$|&|(\d\d?)|<(\w+)>)/g : /\$(?:\$|&|(\d)|<(\w+)>)/g;
    let result = "";
    let from = 0;
    for (const { start, end, groups } of this.matches(text)) {
      spend(replacement.length * COST.makeChar);
      const filled = replacement.replaceAll(marks, (mark, digit?: string, name?: string) => {
        const group = groups[mark === "$&" ? 0 : Number(name ? named[name] : digit) || -1];
        spend((group?.length ?? 0) * COST.makeChar);
        return mark === "$$" ? "$" : group === undefined ? mark : (group ?? "");
      });
      result += text.slice(from, start) + filled;
      from = end;
      if (!all) break;
    }
    return result + text.slice(from);
  }
}

/** What is wrong with a regular expression, if anything. */
export function checkRegex(source: string, flags = ""): string | undefined {
  try {
    new Pattern(source, flags);
    return undefined;
  } catch (error) {
    const hint = /\(\?[=!]|\\[1-9]|\\k</.test(source)
      ? " Look-ahead and back-references are not supported: match the text that follows too, and use a (group)."
      : "";
    return `This regular expression is not valid: ${(error as Error).message.replace("error parsing regexp: ", "")}.${hint}`;
  }
}

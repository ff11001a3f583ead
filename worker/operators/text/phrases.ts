import { hasUnspacedScript } from "../../fields/words.ts";

interface Branch {
  next: Map<number, Branch>;
  phrase?: string;
}

/** Up to this many phrases, the regular expression engine is faster than a walk down the tree at each position. */
const FEW = 200;

const isLetter = (char: string): boolean => /[\p{L}\p{N}\p{M}_]/u.test(char) && !hasUnspacedScript(char);
const splitsWord = (text: string, at: number): boolean => isLetter(text.charAt(at - 1)) && isLetter(text.charAt(at));
const isSpace = (code: number): boolean => code <= 32 || code === 0xa0 || code === 0x3000;

/** Gives a function that names a phrase which the text holds as whole words. Any run of whitespace counts as one space. */
export function phraseFinder(phrases: string[], matchCase: boolean): (text: string) => string | undefined {
  const fold = (text: string): string => (matchCase ? text : text.toLowerCase());
  const root: Branch = { next: new Map() };
  for (const phrase of phrases) {
    const folded = fold(phrase).replace(/\s+/g, " ");
    let branch = root;
    for (let at = 0; at < folded.length; at++) {
      const next = branch.next.get(folded.charCodeAt(at)) ?? { next: new Map() };
      branch.next.set(folded.charCodeAt(at), next);
      branch = next;
    }
    branch.phrase ??= phrase;
  }

  function phraseAt(text: string, start: number): string | undefined {
    let branch: Branch | undefined = root;
    for (let at = start; branch && at < text.length;) {
      const code = text.charCodeAt(at++);
      if (isSpace(code) && branch !== root) while (isSpace(text.charCodeAt(at))) at++;
      branch = branch.next.get(isSpace(code) ? 32 : code);
      if (branch?.phrase && !splitsWord(text, start) && !splitsWord(text, at)) return branch.phrase;
    }
    return undefined;
  }

  // Both find only where a phrase may start. They hold no repetition, so the native engine is safe.
  const openings = phrases.map((phrase) =>
    fold(phrase)
      .replace(/\s.*/s, "")
      .replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"),
  );
  const starts = phrases.length <= FEW ? new RegExp(openings.join("|"), "g") : /[^\sa-z]|(?<![a-z])[a-z]/g;
  return (given) => {
    const text = fold(given);
    starts.lastIndex = 0;
    for (let match = starts.exec(text); match; match = starts.exec(text)) {
      const phrase = phraseAt(text, match.index);
      if (phrase) return phrase;
      starts.lastIndex = match.index + 1;
    }
    return undefined;
  };
}

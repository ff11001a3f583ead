export interface Entry {
  kind: "question" | "answer";
  /** Tells the files apart. */
  source: string;
  chapter: string | null;
  number: string | null;
}

export interface Matching<T> {
  /** Each matched question's answer, and each matched answer's question. */
  partners: Map<T, T>;
  /** Those that had candidates, none of which could be told to be the right one. */
  ambiguous: Set<T>;
}

const stepsOf = (label: string | null): string[] =>
  label
    ?.normalize("NFKC")
    .toLowerCase()
    .match(/\d+|\p{L}+/gu)
    ?.map((step) => step.replace(/^0+(?=\d)/, "")) ?? [];

const startsWith = (steps: string[], head: string[]): boolean => head.every((step, index) => step === steps[index]);

/** Exercise "3.2" is exercise 2 of chapter 3, unless it stands under a heading that it does not repeat. */
function placeOf({ chapter, number }: Entry): { chapter: string[]; number: string } {
  const [heading, steps] = [stepsOf(chapter), stepsOf(number)];
  const last = steps.findLastIndex((step) => /\d/.test(step));
  const head = steps.slice(0, Math.max(0, last));
  return {
    chapter: head.length > 0 && (heading.length === 0 || head[0] === heading[0]) ? head : [...heading, ...head],
    number: steps.slice(head.length).join("."),
  };
}

/**
 * Pairs questions with answers, on the surest evidence first, and never by a guess: a pair is made only where each is
 * the other's sole candidate.
 */
export function matchEntries<T extends Entry>(entries: T[]): Matching<T> {
  const partners = new Map<T, T>();
  const ambiguous = new Set<T>();
  const places = new Map(entries.map((entry) => [entry, placeOf(entry)]));
  const chapterOf = (entry: T): string[] => places.get(entry)?.chapter ?? [];
  const pair = (a: T, b: T): void => void partners.set(a, b).set(b, a);

  for (const [index, answer] of entries.entries()) {
    const question = entries[index - 1];
    if (answer.kind !== "answer" || question?.kind !== "question" || question.source !== answer.source) continue;
    // Unnumbered answers after a run of questions are a list, not the solution of the last one.
    const alone = entries[index + 1]?.kind !== "answer" || entries[index + 1]?.number !== null;
    const follows =
      answer.number === null ? alone : answer.number === question.number && entries[index - 2]?.kind !== "question";
    if (follows && answer.chapter === question.chapter) pair(question, answer);
  }

  const books = new Set(entries.filter(({ kind }) => kind === "question").map(({ source }) => source));
  const sameChapter = (a: T, b: T): boolean => chapterOf(a).join() === chapterOf(b).join();
  const withinChapter = (a: T, b: T): boolean =>
    startsWith(chapterOf(a), chapterOf(b)) || startsWith(chapterOf(b), chapterOf(a));
  const sameFile = (question: T, answer: T): boolean => question.source === answer.source;
  const fromKey = (_: T, answer: T): boolean => !books.has(answer.source);
  for (const fileFits of [sameFile, fromKey]) {
    for (const chapterFits of [sameChapter, withinChapter]) {
      const open = entries.filter((entry) => entry.number !== null && !partners.has(entry));
      const alike = Map.groupBy(
        open,
        (entry) => `${places.get(entry)?.number} ${fileFits === sameFile ? entry.source : ""}`,
      );
      for (const group of alike.values()) {
        const { question: questions = [], answer: answers = [] } = Object.groupBy(group, ({ kind }) => kind);
        const fits = (question: T, answer: T): boolean => fileFits(question, answer) && chapterFits(question, answer);
        for (const question of questions) {
          const [answer, ...others] = answers.filter((each) => fits(question, each));
          if (!answer) continue;
          if (others.length === 0 && !questions.some((rival) => rival !== question && fits(rival, answer)))
            pair(question, answer);
          else for (const entry of [question, answer, ...others]) ambiguous.add(entry);
        }
      }
    }
  }
  return { partners, ambiguous };
}

import { placesOf, type Entry, type Place } from "./numbering.ts";

export interface Matching<T> {
  /** Each matched question's answer, and each matched answer's question. */
  partners: Map<T, T>;
  /** Those that had candidates, none of which could be told to be the right one. */
  ambiguous: Set<T>;
}

const startsWith = (steps: string[], head: string[]): boolean => head.every((step, index) => step === steps[index]);

const sameChapter = (a: Place, b: Place): boolean => a.chapter.join() === b.chapter.join();
const withinChapter = (a: Place, b: Place): boolean =>
  startsWith(a.chapter, b.chapter) || startsWith(b.chapter, a.chapter);

/** Whether the entry at `index` is a solution printed right below its question. */
function solvesPrevious(entries: Entry[], index: number): boolean {
  const [earlier, question, answer, next] = [-2, -1, 0, 1].map((step) => entries[index + step]);
  if (answer?.kind !== "answer" || question?.kind !== "question") return false;
  if (question.source !== answer.source || question.chapter !== answer.chapter) return false;
  // Unnumbered answers in a row are a list, not the solution of the last question.
  if (answer.number === null) return next?.kind !== "answer" || next.number !== null;
  return answer.number === question.number && earlier?.kind !== "question";
}

/**
 * Pairs questions with answers, on the surest evidence first, and never by a guess: a pair is made only where each is
 * the other's sole candidate.
 */
export function matchEntries<T extends Entry>(entries: T[]): Matching<T> {
  const partners = new Map<T, T>();
  const ambiguous = new Set<T>();
  const pair = (a: T, b: T): void => void partners.set(a, b).set(b, a);
  for (const [index, answer] of entries.entries())
    if (solvesPrevious(entries, index)) pair(entries[index - 1]!, answer);

  const placed = placesOf(entries.filter((entry) => entry.number !== null && !partners.has(entry)));
  type Placed = (typeof placed)[number];
  const books = new Set(entries.filter(({ kind }) => kind === "question").map(({ source }) => source));
  for (const ownFile of [true, false]) {
    for (const chapterFits of [sameChapter, withinChapter]) {
      const fits = ({ place: asked }: Placed, { place: given }: Placed): boolean =>
        chapterFits(asked, given) && (asked.sets !== given.sets || asked.set === given.set);
      const open = placed.filter(
        ({ entry }) => !partners.has(entry) && (ownFile || entry.kind === "question" || !books.has(entry.source)),
      );
      for (const group of Map.groupBy(
        open,
        ({ entry, place }) => `${place.number} ${ownFile && entry.source}`,
      ).values()) {
        const { question: questions = [], answer: answers = [] } = Object.groupBy(group, ({ entry }) => entry.kind);
        for (const question of questions) {
          const [answer, ...others] = answers.filter((each) => fits(question, each));
          if (!answer) continue;
          const rivalled = others.length > 0 || questions.some((rival) => rival !== question && fits(rival, answer));
          // More sets of answers than of questions: a heading in the key was missed, so some are of another chapter.
          if (!rivalled && answer.place.sets <= question.place.sets) pair(question.entry, answer.entry);
          else for (const { entry } of [question, answer, ...others]) ambiguous.add(entry);
        }
      }
    }
  }
  return { partners, ambiguous };
}

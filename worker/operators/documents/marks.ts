import { z } from "zod";
import { InvalidReply, type RowModels } from "../../models/contract.ts";
import { askObject, paragraphs, type Asker, type Material } from "../model/ask.ts";
import { quoteFinder } from "../model/quotes.ts";
import { PAGE_BREAK } from "./pages.ts";

const STRETCH_CHARS = 6000;
const LINES_BEFORE = 20;

export interface Line {
  /** Counted from 1 over the whole document, blank lines left out. */
  number: number;
  page: number;
  text: string;
}

/** Where something begins. It lasts until the next mark, which may be pages on. */
export interface Mark {
  line: number;
  column: number;
  kind: "chapter" | "question" | "answer" | "other";
  label: string;
  figures: number[];
}

export interface Marked {
  marks: Mark[];
  skip: number[];
}

const TASK = paragraphs(
  "The lines are a stretch of a textbook, worksheet or answer key, each after its line number. Mark, in order, every place " +
    "where one of these begins. Each lasts until the next mark, so leave unmarked whatever continues from before the stretch.",
  "- chapter: the heading of a chapter, a section or a set of exercises that has a number, in the text or among the answers.\n" +
    "- question: an exercise or problem. Its parts (a), (b), its hints and its figures belong to it, and get no marks.\n" +
    "- answer: the answer or worked solution to one exercise, with all its parts.\n" +
    "- other: anything else that follows a question or an answer, such as teaching text, an unnumbered heading or an index.",
  'The label is the number of the chapter or exercise in Arabic digits, without words: "3" for "Chapter III", "2.4" for ' +
    '"Problem 2.4". It is "" if none is printed. Where a mark falls in the middle of a line, as when a line holds several ' +
    'answers, copy the first few words from that point as `words`; at the start of a line, `words` is "". ' +
    "A line such as [figure 2] stands for a picture. Under `figures`, list those that an exercise refers to but that stand outside it.",
  "Under `skip`, list the lines that interrupt: running heads, page numbers, footnotes, and pictures and captions that " +
    "belong to something else. A running head is never a chapter mark.",
);

const replyShape = z.object({
  marks: z.array(
    z.object({
      line: z.number(),
      words: z.string().default(""),
      kind: z.enum(["chapter", "question", "answer", "other"]),
      label: z.string().default(""),
      figures: z.array(z.number()).default([]),
    }),
  ),
  skip: z.array(z.number()).default([]),
});

export function linesOf(text: string): Line[] {
  return text
    .split(PAGE_BREAK)
    .flatMap((page, index) => page.split(/\r?\n/).map((line) => ({ page: index + 1, text: line })))
    .filter((line) => line.text.trim())
    .map((line, index) => ({ ...line, number: index + 1 }));
}

/** The lines in stretches that each make one call. */
export function stretchesOf(lines: Line[]): Line[][] {
  const stretches: Line[][] = [];
  let size = Infinity;
  for (const line of lines) {
    if (size + line.text.length > STRETCH_CHARS) {
      stretches.push([]);
      size = 0;
    }
    stretches.at(-1)?.push(line);
    // Short lines, as in an answer key, each cost a mark in the reply.
    size += Math.max(line.text.length, 50);
  }
  return stretches;
}

/** The model only points into the text, so what is cut out is the book's own wording. */
export async function askMarks(models: RowModels, asker: Asker, stretch: Line[], all: Line[]): Promise<Marked> {
  const offset = (stretch[0]?.number ?? 1) - 1;
  const before = all.slice(Math.max(0, offset - LINES_BEFORE), offset).map(({ text }) => text.slice(-300));
  const material: Material = [["lines", stretch.map(({ text }, index) => `${index + 1}| ${text}`).join("\n")]];
  if (before.length > 0) material.unshift(["before_the_stretch", before.join("\n")]);
  const locate = (reply: z.output<typeof replyShape>): Marked => {
    const marks: Mark[] = [];
    for (const { words, ...mark } of reply.marks.toSorted((a, b) => a.line - b.line)) {
      const line = stretch[mark.line - 1];
      if (!line) throw new InvalidReply(`There is no line ${mark.line}: the lines are 1 to ${stretch.length}.`);
      const last = marks.at(-1);
      const from = last?.line === line.number ? last.column + 1 : 0;
      const atStart = from === 0 ? 0 : undefined;
      const column = words.trim() ? quoteFinder(line.text)(words, from)?.start : atStart;
      if (column === undefined) {
        throw new InvalidReply(
          `For each mark within line ${mark.line}, in order, \`words\` must be copied exactly from that line.`,
        );
      }
      marks.push({ ...mark, line: line.number, column, label: mark.label.trim() });
    }
    return { marks, skip: reply.skip.flatMap((line) => stretch[line - 1]?.number ?? []) };
  };
  return locate(await askObject(models, asker, { task: TASK, material }, replyShape, locate));
}

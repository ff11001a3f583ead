import type { Line, Mark, Marked } from "./marks.ts";

/** A stretch with its marks, or with the reason that it has none. */
export type Stretch = { lines: Line[] } & (Marked | { fault: string });

export interface Item {
  kind: "question" | "answer";
  chapter: string | null;
  number: string | null;
  parts: { text: string; page: number }[];
  /** Figures that it refers to, and that stand elsewhere. */
  figures: number[];
  /** It ran up to a stretch that has no marks, so its end is not known. */
  cut?: boolean;
}

/** Cuts the text at the marks. An item goes on across pages and stretches until the next mark. */
export function itemsOf(stretches: Stretch[]): Item[] {
  const items: Item[] = [];
  let chapter: string | null = null;
  let open: Item | undefined;
  const begin = ({ kind, label, figures }: Mark): void => {
    if (kind === "chapter") chapter = label || null;
    if (kind === "chapter" || kind === "other") open = undefined;
    // A model may mark the parts of one exercise, or mark it again at the head of a stretch.
    else if (label && open?.kind === kind && open.number === label) open.figures.push(...figures);
    else items.push((open = { kind, chapter, number: label || null, parts: [], figures: [...figures] }));
  };
  for (const stretch of stretches) {
    if ("fault" in stretch) {
      if (open) open.cut = true;
      open = undefined;
      chapter = null;
      continue;
    }
    const marksAt = Map.groupBy(stretch.marks, ({ line }) => line);
    const skipped = new Set(stretch.skip);
    for (const { number, page, text } of stretch.lines) {
      const marks = marksAt.get(number) ?? [];
      if (marks.length === 0 && skipped.has(number)) continue;
      let start = 0;
      for (const mark of [...marks, undefined]) {
        const part = text.slice(start, mark?.column).trimEnd();
        if (part) open?.parts.push({ text: part, page });
        if (mark) begin(mark);
        start = mark?.column ?? 0;
      }
    }
  }
  return items;
}

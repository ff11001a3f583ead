import type { Drawing } from "./drawings.ts";
import { areaOf, gapBetween, heightOf, intersection, padded, union, widthOf, type Box } from "./geometry.ts";
import type { Line } from "./lines.ts";

/** Distances in points. */
const TOUCHING = 8;
const PANEL_GAP = 60;
const LABEL_GAP = 8;
const LEAST_SIDE = 24;

/** A page of more separate drawings than this is a map or a texture, and is taken as one figure. */
const MAX_CLUSTERS = 500;

interface Cluster {
  box: Box;
  /** How much it looks drawn rather than ruled: a picture counts 3, and a block with no text in it 1. */
  weight: number;
}

export interface Layout {
  figures: Box[];
  /** The lines, less the bare labels of figures, and with the index of each figure where it stands. */
  flow: (string | number)[];
}

/** Sentences and numbered items, as opposed to the labels of a figure. */
const isProse = ({ text }: Line): boolean =>
  /^\(?\d+[.)](?!\d)/.test(text) || (text.match(/\p{L}{3,}/gu)?.length ?? 0) >= 4 || /\p{Lo}{10}/u.test(text);

const hasWord = ({ text }: Line): boolean => /\p{L}{3}|\p{Lo}/u.test(text);

/** Finds figures, vector ones too, as clusters of drawings. Tables, frames and backgrounds are left as text. */
export function layOut(page: Box, lines: Line[], drawings: Drawing[]): Layout {
  const prose = lines.filter(isProse);
  const holdsProse = (box: Box): boolean =>
    prose.reduce((sum, line) => sum + areaOf(intersection(line.box, box)), 0) > 0.12 * areaOf(box);
  const isCell = (box: Box): boolean => lines.some((line) => gapBetween(line.box, box) < 0);
  const parts = drawings
    .map(({ kind, box }) => ({
      box: intersection(box, page),
      weight: kind === "picture" ? 3 : Number(kind === "block" && !isCell(box)),
    }))
    .filter(({ box }) => widthOf(box) >= 0 && heightOf(box) >= 0 && areaOf(box) < 0.9 * areaOf(page))
    .filter(({ box, weight }) => weight === 0 || !holdsProse(box));
  const panels = merge(parts, (a, b) => gapBetween(a, b) <= TOUCHING).filter(
    ({ box, weight }) => weight > 0 && !holdsProse(box),
  );
  const drawn = merge(
    panels,
    (a, b) => gapBetween(a, b) <= PANEL_GAP && !prose.some(({ box }) => gapBetween(box, union(a, b)) < 0),
  )
    .filter(({ box, weight }) => weight >= 3 && Math.min(widthOf(box), heightOf(box)) >= LEAST_SIDE)
    .map(({ box }) => box)
    .toSorted((a, b) => a.top - b.top);

  const labels = lines.filter((line) => !isProse(line));
  const figures = drawn.map((box) => {
    const near = labels.filter((label) => gapBetween(label.box, box) <= LABEL_GAP).map((label) => label.box);
    return intersection(padded(near.reduce(union, box), 4), page);
  });
  // Only the bare numbers and letters of a diagram leave the text. Where there are words, a table may be among them.
  const inside = new Set(
    figures.flatMap((figure, index) => {
      const within = (box: Box) => (line: Line) => areaOf(intersection(line.box, box)) > areaOf(line.box) / 2;
      return lines.filter(within(drawn[index]!)).some(hasWord)
        ? []
        : labels.filter(within(figure)).filter((line) => !hasWord(line));
    }),
  );
  const kept = lines.filter((line) => !inside.has(line));
  const anchors = drawn.map((box) => lineAbove(box, kept));
  const figuresAfter = (line?: Line): number[] => anchors.flatMap((anchor, index) => (anchor === line ? [index] : []));
  return { figures, flow: [...figuresAfter(undefined), ...kept.flatMap((line) => [line.text, ...figuresAfter(line)])] };
}

/** The nearest line above the figure's middle, in its own column if there is one. */
function lineAbove(figure: Box, lines: Line[]): Line | undefined {
  const above = lines
    .filter(({ box }) => box.bottom <= (figure.top + figure.bottom) / 2)
    .toSorted((a, b) => a.box.bottom - b.box.bottom);
  const column = above.findLast(({ box }) => box.left < figure.right && box.right > figure.left)?.box;
  // A paragraph's last line may be too short to reach over a centred figure.
  return above.findLast(({ box }) => !column || (box.left < column.right && box.right > column.left));
}

function merge(parts: Cluster[], belong: (a: Box, b: Box) => boolean): Cluster[] {
  const clusters: Cluster[] = [];
  for (let grown of parts) {
    const partner = (): number =>
      clusters.findLastIndex(({ box }) => clusters.length > MAX_CLUSTERS || belong(box, grown.box));
    for (let at = partner(); at >= 0; at = partner()) {
      for (const { box, weight } of clusters.splice(at, 1))
        grown = { box: union(box, grown.box), weight: weight + grown.weight };
    }
    clusters.push(grown);
  }
  return clusters;
}

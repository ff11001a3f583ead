import type { Spread } from "#worker/formats/histogram.ts";
import { compact, plural } from "../format.ts";
import type { Bar } from "./bar.ts";

const MOST_BARS = 40;

export const figure = (value: number): string =>
  value.toLocaleString("en", Math.abs(value) < 100 ? { maximumSignificantDigits: 4 } : { maximumFractionDigits: 1 });

/** Bins of single values come without the gaps between them, which an axis must show. */
function evenBins({ min, max, bins }: Spread): Spread["bins"] {
  if (bins.length < 2 || bins.some(({ from, to }) => from !== to)) return bins;
  const gaps = bins.slice(1).map(({ from }, index) => from - bins[index]!.from);
  const gap = bins.every(({ from }) => Number.isInteger(from)) ? 1 : Math.min(...gaps);
  const steps = Math.min(MOST_BARS, Math.round((max - min) / gap));
  const placed = Map.groupBy(bins, ({ from }) => Math.round(((from - min) / (max - min)) * steps));
  return Array.from({ length: steps + 1 }, (_, step) => {
    const here = placed.get(step) ?? [];
    const exact = min + ((max - min) * step) / steps;
    const at = gap === 1 ? Math.round(exact) : exact;
    return {
      from: here[0]?.from ?? at,
      to: here.at(-1)?.to ?? at,
      count: here.reduce((sum, bin) => sum + bin.count, 0),
    };
  });
}

export const barsOf = (spread: Spread, unit: string): Bar[] =>
  evenBins(spread).map(({ from, to, count }) => ({
    value: count,
    tick: Math.abs(from) < 10_000 ? figure(from) : compact(from),
    label: `${from === to ? figure(from) : `${figure(from)} to ${figure(to)}`}${unit}`,
    detail: plural(count, "row"),
  }));

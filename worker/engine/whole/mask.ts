import { drop, type Verdict } from "../../pipeline/logic.ts";
import { count, reasonOf, type Output } from "../output.ts";
import { rest, tired } from "../pace.ts";
import type { PlannedNode } from "../plan.ts";
import type { Mask, Part, Table } from "../table.ts";
import type { Barrier } from "./barrier.ts";

/** Of the row at a position, from 0: `true` keeps it, a text drops it, and a verdict fails it or names its port. */
export type Decide = (position: number) => true | string | Verdict;

/** The parts that one step decides on. */
export interface Window {
  parts: Table;
  start: number;
  rows: number;
}

const WINDOW_PARTS = 64;
const WINDOW_ROWS = 2 ** 20;

const encoder = new TextEncoder();

export function windowsOf(table: Table): Window[] {
  const windows: Window[] = [];
  let start = 0;
  for (const part of table) {
    let last = windows.at(-1);
    if (!last || last.parts.length >= WINDOW_PARTS || last.rows + part.rows > WINDOW_ROWS) {
      windows.push((last = { parts: [], start, rows: 0 }));
    }
    last.parts.push(part);
    last.rows += part.rows;
    start += part.rows;
  }
  return windows;
}

function maskPart(out: Output, { id, ports }: PlannedNode, part: Part, start: number, decide: Decide): void {
  const counts = out.counts.of(id);
  const mask: Mask = { verdicts: [], fates: [] };
  const known = new Map<string, number>();
  const rows = new Map<string, number>();
  const onward = { fate: "route", detail: ports[0]! } as const;
  for (let at = 0; at < part.rows; at++) {
    const decided = decide(start + at);
    const verdict = decided === true ? onward : typeof decided === "string" ? drop(decided) : decided;
    const sink = count(counts, id, verdict);
    const name = decided === true ? "" : verdict.fate + verdict.detail;
    if (!known.has(name)) known.set(name, mask.fates.push({ sink, reason: reasonOf(verdict) }) - 1);
    mask.verdicts.push(known.get(name)!);
    rows.set(sink, (rows.get(sink) ?? 0) + 1);
  }
  const whole = mask.fates.length === 1 && mask.fates[0]!.reason === undefined;
  const span = whole ? undefined : out.section(encoder.encode(JSON.stringify(mask)));
  for (const [sink, shown] of rows) {
    const view = span ? { ...part, rows: shown, views: [...(part.views ?? []), { mask: span, sink }] } : part;
    out.result.parts.push([sink, view]);
  }
}

/** Keeps or drops each input row where it lies. `prepare` runs inside each step, and decides on its rows in order. */
export async function applyMask(
  { run, node, input }: Barrier,
  prepare: (window: Window, index: number, out: Output) => Decide | Promise<Decide>,
): Promise<void> {
  for (const [index, window] of windowsOf(input).entries()) {
    await run.step(async (out) => {
      const decide = await prepare(window, index, out);
      let { start } = window;
      for (const part of window.parts) {
        maskPart(out, node, part, start, decide);
        start += part.rows;
        if (out.full) await out.flush();
        if (tired()) await rest();
      }
    });
  }
}

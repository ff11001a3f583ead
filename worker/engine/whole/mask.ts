import { fromEnd } from "../../pipeline/document.ts";
import type { Verdict } from "../../pipeline/logic.ts";
import { countOut } from "../counts.ts";
import { sinkOf, type Output } from "../output.ts";
import { rest, tired } from "../pace.ts";
import type { PlannedNode } from "../plan.ts";
import type { Mask, Part, Table } from "../table.ts";
import type { Barrier } from "./barrier.ts";

/** Of the row at a position, from 0: `true` keeps it, a text drops it, and a verdict fails it. */
export type Decide = (position: number) => true | string | Verdict;

/** The parts that one step decides on. */
export interface Window {
  parts: Table;
  start: number;
  rows: number;
}

const WINDOW_PARTS = 200;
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
  const reasons = new Map<string, number>();
  const rows = { kept: part.rows, dropped: 0, failed: 0 };
  const verdicts = Array.from({ length: part.rows }, (_, at) => {
    const verdict = decide(start + at);
    if (verdict === true) return 0;
    const dropped = typeof verdict === "string";
    const reason = dropped ? verdict : verdict.detail;
    rows[dropped ? "dropped" : "failed"]++;
    rows.kept--;
    if (!reasons.has(reason)) reasons.set(reason, reasons.size + 1);
    return reasons.get(reason)! * (dropped ? 1 : -1);
  });
  const counts = out.counts.of(id);
  countOut(counts, ports[0]!, rows.kept);
  counts.dropped += rows.dropped;
  counts.failed += rows.failed;
  const onward = fromEnd(id, ports[0]!);
  if (rows.kept === part.rows) return void out.result.parts.push([onward, part]);
  const mask = out.section(encoder.encode(JSON.stringify({ verdicts, reasons: [...reasons.keys()] } satisfies Mask)));
  for (const fate of ["kept", "dropped", "failed"] as const) {
    const view = { ...part, rows: rows[fate], views: [...(part.views ?? []), { mask, fate }] };
    if (view.rows > 0) out.result.parts.push([fate === "kept" ? onward : sinkOf(id, fate), view]);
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

import type { Halt } from "../models/contract.ts";
import { fromEnd } from "../pipeline/document.ts";
import type { Verdict } from "../pipeline/logic.ts";
import { encodeLines, free, LineBuffer } from "./bytes.ts";
import { countOut, Counts, type Counted, type NodeCounts } from "./counts.ts";
import type { Tag } from "./lineage.ts";
import { tagLine, type Part, type Span, type Store } from "./table.ts";

/** All that one step leaves behind. It holds no rows, only where they are. */
export interface StepResult {
  parts: [sink: string, Part][];
  blobs: [name: string, Span][];
  counts: Counted;
  bytes: number;
  /** What the next step goes on from. */
  carry?: unknown;
  /** Some rows were left unfinished, so the step must be done again. Until then its rows can be read. */
  halt?: { code: Halt["code"]; message: string; node?: string };
}

/** Rows go to a sink: a node's output port, named as in an edge, or one of these. */
export const sinkOf = (node: string, kind: "dropped" | "failed" | "exchanges"): string => `${node}!${kind}`;

type Fate = Pick<Verdict, "fate" | "detail">;

export const reasonOf = ({ fate, detail }: Fate): string | undefined => (fate === "route" ? undefined : detail);

/** Counts a row that leaves a node, and names its sink. */
export function count(counts: NodeCounts, node: string, { fate, detail }: Fate): string {
  if (fate === "route") {
    countOut(counts, detail);
    return fromEnd(node, detail);
  }
  const kind = fate === "drop" ? "dropped" : "failed";
  counts[kind]++;
  return sinkOf(node, kind);
}

export const named = <T>(entries: [string, T][], name: string): T[] =>
  entries.flatMap(([each, value]) => (each === name ? [value] : []));

const FLUSH_CHARS = 3 * 2 ** 20;

/** Gathers what a step writes, and stores it as one object for every few megabytes. */
export class Output {
  readonly counts = new Counts();
  readonly result: StepResult = { parts: [], blobs: [], counts: [], bytes: 0 };
  readonly #store: Store;
  readonly #sinks = new Map<string, { lines: LineBuffer; tags: string[] }>();
  readonly #drains: (() => void)[] = [];
  readonly #sections: { span: Span; bytes: Uint8Array }[] = [];
  #held = 0;

  constructor(store: Store) {
    this.#store = store;
  }

  /** Time to `flush`. */
  get full(): boolean {
    return this.#held > FLUSH_CHARS;
  }

  write(sink: string, tag: Tag, line: string, reason?: string): void {
    let rows = this.#sinks.get(sink);
    if (!rows) this.#sinks.set(sink, (rows = { lines: new LineBuffer(), tags: [] }));
    const tagged = tagLine(tag, reason);
    rows.lines.add(line);
    rows.tags.push(tagged);
    this.hold(line.length + tagged.length);
  }

  /** Counts a row that leaves a node, and writes it. */
  settle(node: string, verdict: Fate, tag: Tag, line: string): void {
    this.write(count(this.counts.of(node), node, verdict), tag, line, reasonOf(verdict));
  }

  /** Where the bytes will be. The next flush fills in the span, and frees their buffer. */
  section(bytes: Uint8Array): Span {
    const span: Span = ["", 0, bytes.length];
    this.#sections.push({ span, bytes });
    this.#held += bytes.length;
    return span;
  }

  blob(name: string, { buffer, byteOffset, byteLength }: ArrayBufferView): Span {
    const span = this.section(new Uint8Array(buffer, byteOffset, byteLength));
    this.result.blobs.push([name, span]);
    return span;
  }

  /** For a caller that gathers on its own: it tells `hold` of each thing it takes, and `drain` hands them over. */
  onFlush(drain: () => void): void {
    this.#drains.push(drain);
  }

  hold(chars: number): void {
    this.#held += chars + 32;
  }

  async flush(): Promise<void> {
    for (const drain of this.#drains) drain();
    for (const [sink, { lines, tags }] of this.#sinks) {
      const part = {
        rows: tags.length,
        held: tags.length,
        lines: this.section(lines.bytes()),
        tags: this.section(encodeLines(tags)),
      };
      this.result.parts.push([sink, part]);
    }
    this.#sinks.clear();
    this.#held = 0;
    const spans = this.#sections.map(({ span }) => span);
    if (spans.length === 0) return;
    const object = this.#pack();
    const key = await this.#store.write(object);
    free(object);
    for (const span of spans) span[0] = key;
  }

  #pack(): Uint8Array {
    const object = new Uint8Array(this.#sections.reduce((sum, { bytes }) => sum + bytes.length, 0));
    let offset = 0;
    for (const { span, bytes } of this.#sections.splice(0)) {
      object.set(bytes, (span[1] = offset));
      offset += bytes.length;
      free(bytes);
    }
    this.result.bytes += offset;
    return object;
  }

  async finish(): Promise<StepResult> {
    await this.flush();
    return { ...this.result, counts: this.counts.list() };
  }
}

import { ApiError, messageOf } from "../api/client.ts";
import { send, type Destination } from "./send.ts";

/** One file or URL on its way into a dataset. */
export class Source {
  state = $state<"waiting" | "going" | "done" | "failed">("waiting");
  stage = $state("");
  share = $state<number>();
  /** Why it failed, or the choices made in reading it. */
  notes = $state.raw<string[]>([]);

  /** A read setting would settle why it failed. */
  unclear = $state(false);

  readonly name: string;
  readonly content: File | string;

  constructor(content: File | string, name = typeof content === "string" ? content : content.name) {
    this.name = name;
    this.content = content;
  }
}

/** Several sources that go into one dataset, in order. It outlives the dialog that started it. */
export class Upload {
  sources = $state.raw<Source[]>([]);
  /** Whether the dataset has been changed yet. */
  begun = $state(false);
  #going = $state.raw<AbortController>();

  get busy(): boolean {
    return this.#going !== undefined;
  }

  get left(): Source[] {
    return this.sources.filter(({ state }) => state !== "done");
  }

  add(added: Source[]): void {
    this.sources = [...new Map([...this.sources, ...added].map((source) => [source.name, source])).values()];
  }

  remove(source: Source): void {
    this.sources = this.sources.filter((other) => other !== source);
  }

  /** Has the sources that were read with notes read again, each in place of its first reading. */
  redo(): void {
    for (const source of this.sources) if (source.notes.length > 0) source.state = "waiting";
  }

  /** Sends what is left. Only the first source that is read may replace the dataset; one that fails does so alone. */
  async start(to: Destination): Promise<void> {
    const { signal } = (this.#going = new AbortController());
    addEventListener("beforeunload", (event) => event.preventDefault(), { signal });
    for (const source of this.left) {
      if (signal.aborted) break;
      const report = (stage: string, share?: number) => Object.assign(source, { stage, share });
      Object.assign(source, { state: "going", stage: "Starting", share: undefined, notes: [] });
      try {
        source.notes = await send({ ...to, add: to.add || this.begun }, source.name, source.content, {
          signal,
          report,
        });
        source.state = "done";
        this.begun = true;
      } catch (error) {
        source.unclear = error instanceof ApiError && ["ambiguous_file", "unknown_format"].includes(error.code);
        Object.assign(source, signal.aborted ? { state: "waiting" } : { state: "failed", notes: [messageOf(error)] });
      }
    }
    this.stop();
    this.#going = undefined;
  }

  stop(): void {
    this.#going?.abort();
  }
}

/** A dataset's name from a file's, a folder's or a URL's. */
function nameOf({ name, content }: Source): string {
  const base = typeof content === "string" ? URL.parse(content)?.pathname.split("/").at(-1) : name.split("/")[0];
  const words = (base ?? "").replace(/(\.\w+)?(\.gz)?$/, "").match(/[\p{L}\p{N}_][\p{L}\p{M}\p{N}_]*/gu);
  return words?.join("-").slice(0, 80).replace(/-$/, "") ?? "dataset";
}

/** The words that all the names begin with, as `sales` for `sales_may` and `sales_june`; or else the first name. */
export function nameFor(sources: Source[]): string {
  const [first = "", ...others] = sources.map(nameOf);
  const starts = Array.from(first.matchAll(/(?<=[^-_])(?:[-_]|$)/g), ({ index }) => first.slice(0, index));
  const begins = (name: string, start: string) => name.startsWith(start) && /^[-_]?$/.test(name.charAt(start.length));
  return starts.findLast((start) => others.every((name) => begins(name, start))) ?? first;
}

import { Halt } from "../../models/contract.ts";
import type { Ask, Asker, Result, Served } from "../../models/gate/protocol.ts";
import { backoff, sleep } from "../../models/waiting.ts";
import { post, readEvents } from "./events.ts";

/** The most request text that one line has at its gate, which keeps all of it in memory. */
const MOST_CHARS = 4e6;

/** Small enough that the gate never works long on one message. */
const MOST_ASKS = 200;

const MOST_TRIES = 6;

interface Pending {
  ask: Ask;
  chars: number;
  tries: number;
  resolve(served: Served[]): void;
  reject(halt: Halt): void;
}

export const unreachable = (): Halt => new Halt("waiting", "The model gate cannot be reached just now.");

/** One account's line to one gate. Asks that come together travel together, and are sent again if the gate restarts. */
export class GateLine {
  readonly #asker: Asker;
  readonly #stub: () => Fetcher;
  readonly #waiting: Pending[] = [];
  #chars = 0;
  #flushing = false;

  constructor(asker: Asker, stub: () => Fetcher) {
    this.#asker = asker;
    this.#stub = stub;
  }

  submit(ask: Ask): Promise<Served[]> {
    return new Promise((resolve, reject) => {
      this.#waiting.push({ ask, chars: JSON.stringify(ask).length, tries: 0, resolve, reject });
      this.#flushSoon();
    });
  }

  /** Ends the asks that have not been sent. */
  halt(halt: Halt): void {
    for (const { reject } of this.#waiting.splice(0)) reject(halt);
  }

  #flushSoon(): void {
    if (this.#flushing || this.#waiting.length === 0) return;
    this.#flushing = true;
    setTimeout(() => {
      this.#flushing = false;
      const message: Pending[] = [];
      while (this.#waiting.length > 0 && message.length < MOST_ASKS && this.#chars < MOST_CHARS) {
        message.push(this.#waiting.shift()!);
        this.#chars += message.at(-1)!.chars;
      }
      if (message.length === 0) return;
      void this.#post(message);
      this.#flushSoon();
    }, 0);
  }

  async #post(message: Pending[]): Promise<void> {
    const open = new Set(message);
    const end = (pending: Pending) => {
      open.delete(pending);
      this.#chars -= pending.chars;
      this.#flushSoon();
    };
    const response = post(this.#stub(), { asker: this.#asker, asks: message.map(({ ask }) => ask) });
    await readEvents<Result>(response, (result, index) => {
      const pending = message[index]!;
      end(pending);
      if ("served" in result) pending.resolve(result.served);
      else pending.reject(new Halt(result.halt.code, result.halt.message));
    }).catch(() => undefined);
    if (open.size === 0) return;
    await sleep(backoff(message[0]!.tries + 1));
    for (const pending of open) {
      if (++pending.tries < MOST_TRIES) this.#waiting.push(pending);
      else pending.reject(unreachable());
      end(pending);
    }
  }
}

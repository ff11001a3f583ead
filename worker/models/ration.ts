import type { Submit } from "./client.ts";
import { Halt, PREVIEW_CALLS } from "./contract.ts";
import { sleep } from "./waiting.ts";

/** The rows that go first, to show how many calls a row takes. */
const SCOUTS = 4;

/** A row that asks nothing for this long after a reply has ended. */
const QUIET_MS = 5;

interface RowState {
  asked: number;
  open: number;
  admitted: Promise<void>;
  admit(): void;
  refuse(halt: Halt): void;
}

const limitReached = () =>
  new Halt("call_limit", `A preview makes at most ${PREVIEW_CALLS} model calls for each node.`);

/** One node's calls. Twenty first calls would finish no row that needs two, so rows are let in as they fit whole. */
class Ration {
  readonly #rows = new Map<string, RowState>();
  readonly #waiting: RowState[] = [];
  readonly #admitted: RowState[] = [];
  readonly #going = new Set<RowState>();
  #used = 0;
  #perRow?: number;

  spend(): void {
    if (this.#used >= PREVIEW_CALLS) throw limitReached();
    this.#used++;
  }

  async forRow<T>(id: string, call: () => Promise<T>): Promise<T> {
    const row = this.#rows.get(id) ?? this.#arrive(id);
    row.asked++;
    row.open++;
    await row.admitted;
    try {
      this.spend();
      return await call();
    } finally {
      row.open--;
      void sleep(QUIET_MS).then(() => {
        if (row.open > 0) return;
        this.#going.delete(row);
        this.#perRow = Math.min(this.#perRow ?? row.asked, row.asked);
        this.#admit();
      });
    }
  }

  #arrive(id: string): RowState {
    const { promise: admitted, resolve: admit, reject: refuse } = Promise.withResolvers<void>();
    const row = { asked: 0, open: 0, admitted, admit, refuse };
    this.#rows.set(id, row);
    this.#waiting.push(row);
    void sleep(QUIET_MS).then(() => this.#admit());
    return row;
  }

  #admit(): void {
    for (let row = this.#waiting[0]; row; row = this.#waiting[0]) {
      const share = ({ asked }: RowState) => Math.max(asked, this.#perRow ?? PREVIEW_CALLS / SCOUTS);
      let promised = share(row);
      for (const other of this.#admitted) promised += this.#going.has(other) ? share(other) : other.asked;
      if (promised <= PREVIEW_CALLS) {
        this.#admitted.push(row);
        this.#going.add(row);
        row.admit();
      } else if (this.#going.size > 0) return;
      else row.refuse(limitReached());
      this.#waiting.shift();
    }
  }
}

/** Holds a preview to its calls for each node (R10). Cached replies count, so that previewing again costs nothing. */
export function rationed(submit: Submit): Submit {
  const rations = new Map<string, Ration>();
  return async (endpoint, ask) => {
    if (ask.type === "reject") return submit(endpoint, ask);
    const { node, owner } = ask.type === "reply" ? ask.need : ask.needs[0]!;
    const ration = rations.get(node) ?? new Ration();
    rations.set(node, ration);
    if (ask.type === "reply") return ration.forRow(owner.slice(owner.indexOf(" ")), () => submit(endpoint, ask));
    ration.spend();
    return submit(endpoint, ask);
  };
}

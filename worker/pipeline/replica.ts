import { applyAll, isProblem } from "./apply.ts";
import type { Pipeline } from "./document.ts";
import type { Mutation } from "./mutations.ts";
import type { Change, ClientMessage, Edit, PipelineState, ServerMessage } from "./protocol.ts";
import type { RefusalBody } from "./refusal.ts";

export type Settled = { edit: Edit; version: number } | { edit: Edit; error: RefusalBody };

/**
 * A client's copy of a pipeline (P8): what the server has confirmed, with its own unconfirmed edits on top.
 * It owns no socket. Feed it what arrives, and tell it when the connection drops.
 */
export class Replica {
  /** Undefined until the first snapshot. */
  confirmed: PipelineState | undefined;
  /** Edits that the server has not answered, oldest first. They are sent again after each snapshot. */
  pending: Edit[];
  readonly #send: (message: ClientMessage) => void;
  #live = false;

  /** `pending` carries over edits that an earlier page left unconfirmed. */
  constructor(send: (message: ClientMessage) => void, pending: Edit[] = []) {
    this.#send = send;
    this.pending = pending;
  }

  /** What to show. A pending edit that no longer applies is left out, and the server will say why. */
  get pipeline(): Pipeline | undefined {
    if (!this.confirmed) return undefined;
    const { name, nodes, edges } = this.confirmed;
    return this.pending.reduce<Pipeline>(
      (pipeline, { mutations }) => {
        const result = applyAll(pipeline, mutations);
        return isProblem(result) ? pipeline : result.pipeline;
      },
      { name, nodes, edges },
    );
  }

  /** `baseVersion` is the version that the person saw when they began, if that is older than the present one. */
  edit(id: string, mutations: Mutation[], baseVersion = this.confirmed?.version ?? 0): Edit {
    const edit: Edit = { type: "edit", id, baseVersion, mutations };
    this.pending = [...this.pending, edit];
    if (this.#live) this.#send(edit);
    return edit;
  }

  disconnected(): void {
    this.#live = false;
  }

  /** Gives the edit of this client's that the message settles, if there is one. */
  receive(message: ServerMessage): Settled | undefined {
    if (message.type === "snapshot") {
      this.confirmed = message.state;
      this.#live = true;
      for (const edit of this.pending) this.#send(edit);
    }
    if (!this.#live || !this.confirmed) return undefined;
    switch (message.type) {
      case "checked":
        this.confirmed = { ...this.confirmed, schemas: message.schemas, problems: message.problems };
        return undefined;
      case "change":
        if (message.version > this.confirmed.version) this.confirmed = advance(this.confirmed, message);
        return this.#settle(message.id, { version: message.version });
      case "ack":
        return this.#settle(message.id, { version: message.version });
      case "rejected":
        return this.#settle(message.id, { error: message.error });
      default:
        return undefined;
    }
  }

  #settle(id: string | undefined, outcome: { version: number } | { error: RefusalBody }): Settled | undefined {
    const edit = this.pending.find((each) => each.id === id);
    if (!edit) return undefined;
    this.pending = this.pending.filter((each) => each !== edit);
    return { edit, ...outcome };
  }
}

function advance(state: PipelineState, { version, mutations, schemas, problems }: Change): PipelineState {
  const result = applyAll(state, mutations);
  if (version !== state.version + 1 || isProblem(result))
    throw new Error("A change was missed: reconnect for a new snapshot.");
  const { name, nodes, edges } = result.pipeline;
  const present = new Set(nodes.map(({ id }) => id));
  const merged = Object.entries({ ...state.schemas, ...schemas }).filter(([id]) => present.has(id));
  return { id: state.id, version, name, nodes, edges, schemas: Object.fromEntries(merged), problems };
}

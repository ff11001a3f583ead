import ReconnectingSocket from "partysocket/ws";
import type { Pipeline } from "#worker/pipeline/document.ts";
import type { Mutation } from "#worker/pipeline/mutations.ts";
import {
  CLOSED_ACCESS_ENDED,
  CLOSED_DELETED,
  MAX_MESSAGE_CHARS,
  type ClientMessage,
  type Edit,
  type Peer,
  type PipelineState,
  type ServerMessage,
} from "#worker/pipeline/protocol.ts";
import { Replica, type Settled } from "#worker/pipeline/replica.ts";
import { parseJson } from "#worker/fields/values.ts";

export type Status = "connecting" | "live" | "offline" | "gone";

/** What the session tells its listeners besides the server's messages. */
export type News =
  | ServerMessage
  /** An edit that an earlier page left unconfirmed was refused, and nobody here is waiting for it. */
  | { type: "stranded"; settled: Settled };

/** A connection that leaves an edit or a ping unanswered for this long is taken to be dead. */
const ANSWER_WITHIN_MS = 10_000;
const PING_EVERY_MS = 20_000;

const TOO_LARGE = { code: "too_large", message: "This is too large for a pipeline. Put long lists in a dataset." };

const EMPTY: PipelineState = { id: "", version: 0, name: "", nodes: [], edges: [], schemas: {}, problems: [] };

/** This tab's live connection to one pipeline (P8). Edits wait out a lost connection, and a reload too. */
export class Session {
  status = $state<Status>("connecting");
  /** What the server has confirmed. */
  confirmed = $state.raw(EMPTY);
  /** The same with this tab's unconfirmed edits on top. */
  pipeline = $state.raw<Pipeline>(EMPTY);
  peers = $state.raw<Peer[]>([]);
  canEdit = $state(false);
  unconfirmed = $state(0);
  readonly client: string;

  readonly #socket: ReconnectingSocket;
  readonly #replica: Replica;
  readonly #storageKey: string;
  readonly #listeners = new Set<(news: News) => void>();
  readonly #waiting = new Map<string, (settled: Settled) => void>();
  readonly #heartbeat = setInterval(() => this.#ping(), PING_EVERY_MS);
  #latest: Promise<Settled> | undefined;
  #watchdog: ReturnType<typeof setTimeout> | undefined;

  /** `exists` tells a lost connection from a pipeline that is no longer there, which a socket cannot. */
  constructor(path: string, exists: () => Promise<boolean>) {
    this.#storageKey = `sluice:unconfirmed:${path}`;
    const left = parseJson<{ client: string; pending: Edit[] } | null>(
      sessionStorage.getItem(this.#storageKey) ?? "null",
    );
    this.client = left?.client ?? crypto.randomUUID();
    this.#replica = new Replica((message) => this.#send(message), left?.pending);
    this.#socket = new ReconnectingSocket(
      `${location.origin.replace("http", "ws")}${path}/socket?client=${this.client}`,
      [],
      {
        minReconnectionDelay: 400,
        maxReconnectionDelay: 4000,
        connectionTimeout: 10_000,
        maxEnqueuedMessages: 0,
      },
    );
    this.#socket.addEventListener("message", ({ data }) =>
      data === "pong" ? this.#heard() : this.#receive(parseJson<ServerMessage>(data)),
    );
    this.#socket.addEventListener("close", async ({ code }) => {
      this.#replica.disconnected();
      this.peers = [];
      if (this.status === "gone") return;
      this.status = "offline";
      if (code === CLOSED_ACCESS_ENDED || code === CLOSED_DELETED || !(await exists())) this.close();
    });
  }

  get loaded(): boolean {
    return this.confirmed !== EMPTY;
  }

  /** Shows the edit at once, and resolves when the server has answered it. */
  edit(mutations: Mutation[], baseVersion?: number): Promise<Settled> {
    const id = crypto.randomUUID();
    const edit: Edit = { type: "edit", id, baseVersion: baseVersion ?? this.confirmed.version, mutations };
    if (JSON.stringify(edit).length > MAX_MESSAGE_CHARS) return Promise.resolve({ edit, error: TOO_LARGE });
    this.#replica.edit(id, mutations, baseVersion);
    this.#show();
    return (this.#latest = new Promise((resolve) => this.#waiting.set(id, resolve)));
  }

  /** Resolves when every edit made so far has been answered. */
  async settled(): Promise<void> {
    await this.#latest;
  }

  select(nodes: string[]): void {
    if (this.status === "live") this.#send({ type: "select", nodes });
  }

  /** Gives the function that stops the listening. */
  listen(listener: (news: News) => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  reconnect(): void {
    if (this.status !== "gone") this.#socket.reconnect();
  }

  close(): void {
    this.status = "gone";
    clearTimeout(this.#watchdog);
    clearInterval(this.#heartbeat);
    this.#socket.close();
  }

  /** The platform answers without waking the pipeline's object. */
  #ping(): void {
    if (this.status !== "live") return;
    this.#socket.send("ping");
    this.#expectAnswer();
  }

  #expectAnswer(): void {
    this.#watchdog ??= setTimeout(() => this.reconnect(), ANSWER_WITHIN_MS);
  }

  #heard(): void {
    clearTimeout(this.#watchdog);
    this.#watchdog = undefined;
  }

  #send(message: ClientMessage): void {
    this.#socket.send(JSON.stringify(message));
  }

  #receive(message: ServerMessage): void {
    let settled: Settled | undefined;
    try {
      settled = this.#replica.receive(message);
    } catch {
      // A change was missed, and only a new snapshot mends that.
      return this.reconnect();
    }
    if (message.type === "snapshot") {
      this.status = "live";
      this.canEdit = message.canEdit;
    }
    if ("peers" in message) this.peers = message.peers.filter(({ client }) => client !== this.client);
    if (message.type !== "presence" && message.type !== "event") {
      this.#heard();
      this.#show();
    }
    this.#tell(message);
    if (!settled) return;
    const resolve = this.#waiting.get(settled.edit.id);
    this.#waiting.delete(settled.edit.id);
    if (resolve) resolve(settled);
    else if ("error" in settled) this.#tell({ type: "stranded", settled });
  }

  #show(): void {
    const { confirmed = EMPTY, pipeline = EMPTY, pending } = this.#replica;
    this.confirmed = confirmed;
    this.pipeline = pipeline;
    this.unconfirmed = pending.length;
    if (pending.length === 0) return sessionStorage.removeItem(this.#storageKey);
    if (this.status === "live") this.#expectAnswer();
    try {
      sessionStorage.setItem(this.#storageKey, JSON.stringify({ client: this.client, pending }));
    } catch {
      // Storage is full. The edits are still held in memory, and leaving the page warns of them.
    }
  }

  #tell(news: News): void {
    for (const listener of this.#listeners) listener(news);
  }
}

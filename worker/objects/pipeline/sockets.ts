import { z } from "zod";
import { atLeast, authorOf, type Caller } from "../../auth/caller.ts";
import { batchShape } from "../../pipeline/mutations.ts";
import {
  CLOSED_ACCESS_ENDED,
  CLOSED_DELETED,
  MAX_MESSAGE_CHARS,
  type Author,
  type Peer,
  type ServerMessage,
} from "../../pipeline/protocol.ts";
import { Refusal } from "../../pipeline/refusal.ts";
import { parseInput, parseJsonInput } from "../../pipeline/input.ts";
import { logError } from "../../storage/log.ts";
import type { PipelineHost } from "../pipeline.ts";
import { workspaceOf } from "../stubs.ts";

export interface Seat extends Peer {
  user: string;
  session?: string;
  canEdit: boolean;
}

export interface Eviction {
  user?: string;
  /** The id of a key, an MCP connection or a sign-in. */
  credential?: string;
}

const AGENT_PRESENT_MS = 60_000;
/** A socket's attachment holds 16 KiB. */
const MAX_SELECTED = 50;

const messageShape = z.discriminatedUnion("type", [
  batchShape
    .omit({ dryRun: true })
    .required()
    .extend({ type: z.literal("edit") }),
  z.object({ type: z.literal("select"), nodes: z.array(z.string().max(64)) }),
]);

/** The request by which the Worker hands an admitted caller's socket to the object. */
export function socketRequest(caller: Caller, client: string): Request {
  const seat: Seat = {
    client,
    author: authorOf(caller),
    selected: [],
    user: caller.user,
    session: caller.session,
    canEdit: atLeast(caller.role, "editor"),
  };
  return new Request(`https://pipeline/?${new URLSearchParams({ seat: JSON.stringify(seat) })}`, {
    headers: { Upgrade: "websocket" },
  });
}

const seatOf = (socket: WebSocket): Seat => socket.deserializeAttachment() as Seat;

function send(socket: WebSocket, message: ServerMessage | string): void {
  if (socket.readyState === WebSocket.OPEN)
    socket.send(typeof message === "string" ? message : JSON.stringify(message));
}

/** The pipeline's hibernatable WebSockets, and who is present (P8). */
export class Sockets {
  readonly #host: PipelineHost;
  readonly #agents = new Map<string, Peer>();

  constructor(host: PipelineHost) {
    this.#host = host;
  }

  async accept(request: Request): Promise<Response> {
    const { env, state, parts, workspace, pipeline } = this.#host;
    const seat = JSON.parse(new URL(request.url).searchParams.get("seat") ?? "") as Seat;
    const { 0: client, 1: socket } = new WebSocketPair();
    state.acceptWebSocket(socket);
    socket.serializeAttachment(seat);
    await workspaceOf(env, workspace).pipelines.watch(pipeline);
    await parts.editor.withState((snapshot) =>
      send(socket, { type: "snapshot", state: snapshot, peers: this.#peers(), canEdit: seat.canEdit }),
    );
    this.#announce(socket);
    return new Response(null, { status: 101, webSocket: client });
  }

  async receive(socket: WebSocket, data: string | ArrayBuffer): Promise<void> {
    if (socket.readyState !== WebSocket.OPEN) return;
    const seat = seatOf(socket);
    let id: string | undefined;
    try {
      if (typeof data !== "string" || data.length > MAX_MESSAGE_CHARS) {
        throw new Refusal(413, "too_large", `A message is JSON text of at most ${MAX_MESSAGE_CHARS} characters.`);
      }
      const raw = parseJsonInput(data);
      id = z.object({ id: z.string() }).safeParse(raw).data?.id;
      const message = parseInput(messageShape, raw);
      if (message.type === "select") {
        socket.serializeAttachment({ ...seat, selected: message.nodes.slice(0, MAX_SELECTED) });
        return this.#announce(socket);
      }
      if (!seat.canEdit) throw new Refusal(403, "forbidden", "A viewer cannot edit.");
      const { committed, version } = await this.#host.parts.editor.edit(message, {
        author: seat.author,
        client: seat.client,
      });
      if (!committed) send(socket, { type: "ack", id: message.id, version });
    } catch (error) {
      if (error instanceof Refusal) return send(socket, { type: "rejected", id, error: error.body });
      logError("socket_message_failed", error, { pipeline: this.#host.pipeline });
      send(socket, {
        type: "rejected",
        id,
        error: { code: "internal", message: "The edit could not be saved. Try it again." },
      });
    }
  }

  leave(socket: WebSocket): void {
    if (socket.readyState === WebSocket.OPEN) socket.close(1000);
    this.#announce();
  }

  broadcast(message: ServerMessage, except?: WebSocket): void {
    const sockets = this.#host.state.getWebSockets();
    const text = sockets.length > 0 ? JSON.stringify(message) : "";
    for (const socket of sockets) if (socket !== except) send(socket, text);
  }

  publish(topic: Extract<ServerMessage, { type: "event" }>["topic"], data: unknown): void {
    this.broadcast({ type: "event", topic, data });
  }

  /** Shows an agent, which has no socket, as present for a while. */
  visit(author: Author, selected: string[]): void {
    if (this.#open().length === 0) return;
    this.#agents.set(author.id, { client: author.id, author, selected: selected.slice(0, MAX_SELECTED) });
    this.#host.timers.set("sockets", author.id, Date.now() + AGENT_PRESENT_MS);
    this.#announce();
  }

  onTimer(agent: string): void {
    this.#agents.delete(agent);
    this.#announce();
  }

  /** Sends schemas and problems anew. Gives the number of open sockets. */
  async recheck(): Promise<number> {
    if (this.#open().length === 0) return 0;
    await this.#host.parts.editor.withState(({ schemas, problems }) =>
      this.broadcast({ type: "checked", schemas, problems }),
    );
    return this.#open().length;
  }

  /** Closes the sockets of a member or a key at once (T1). Gives the number left open. */
  evict({ user, credential }: Eviction): number {
    for (const socket of this.#open()) {
      const seat = seatOf(socket);
      if (seat.user === user || (seat.session ?? seat.author.id) === credential)
        socket.close(CLOSED_ACCESS_ENDED, "Your access has changed.");
    }
    this.#announce();
    return this.#open().length;
  }

  purge(): void {
    for (const socket of this.#open()) socket.close(CLOSED_DELETED, "The pipeline was deleted.");
  }

  #open(): WebSocket[] {
    return this.#host.state.getWebSockets().filter((socket) => socket.readyState === WebSocket.OPEN);
  }

  #peers(): Peer[] {
    const people = this.#open()
      .map(seatOf)
      .map(({ client, author, selected }) => ({ client, author, selected }));
    return [...people, ...this.#agents.values()];
  }

  #announce(except?: WebSocket): void {
    this.broadcast({ type: "presence", peers: this.#peers() }, except);
  }
}

import { desc, eq, gt } from "drizzle-orm";
import type { Author } from "../../pipeline/protocol.ts";
import { notFound, Refusal } from "../../pipeline/refusal.ts";
import type { Approval, ChatEvent, Turn } from "../../pipeline/turn.ts";
import { newId } from "../../storage/ids.ts";
import { turns } from "../../storage/tables/pipeline/chat.ts";
import type { PipelineHost } from "../pipeline.ts";
import { assistantStub } from "../stubs.ts";

const busy = () => new Refusal(409, "busy", "The assistant is still working. Wait for it, or stop it.");

/** The transcript of the built-in chat. The assistant's own object does the work of a turn, and reports here. */
export class Chat {
  readonly #host: PipelineHost;
  #writing?: { turn: string; text: string };

  constructor(host: PipelineHost) {
    this.#host = host;
  }

  /** The latest turns, oldest first. */
  latest(limit: number): Turn[] {
    this.#host.parts.editor.current();
    const rows = this.#host.db.select().from(turns).orderBy(desc(turns.place)).limit(limit).all();
    return rows
      .toReversed()
      .map(({ turn }) => (turn.id === this.#writing?.turn ? { ...turn, writing: this.#writing.text } : turn));
  }

  /** A few turns, oldest first. */
  page(after = 0): { place: number; turn: Turn }[] {
    const { place, turn } = turns;
    return this.#host.db.select({ place, turn }).from(turns).where(gt(place, after)).orderBy(place).limit(20).all();
  }

  get(id: string): Turn {
    const row = this.#host.db.select().from(turns).where(eq(turns.id, id)).get();
    if (!row) throw notFound("turn");
    return row.turn;
  }

  async begin(author: Author, message: Pick<Turn, "text" | "selected" | "model">): Promise<Turn> {
    const { db, env, workspace, pipeline } = this.#host;
    if (this.#running()) throw busy();
    const usage = { inputTokens: 0, outputTokens: 0, cost: 0 };
    const fresh = { id: newId("turn"), author, createdAt: Date.now(), ...message };
    const turn: Turn = { ...fresh, status: "running", steps: [], versions: [], undone: false, usage };
    db.insert(turns).values({ id: turn.id, turn }).run();
    this.#publish({ type: "turn", turn });
    await assistantStub(env, workspace, pipeline).begin(turn.id);
    return turn;
  }

  write(turn: string, text: string): void {
    if (this.#running()?.id !== turn) return;
    this.#writing = { turn, text };
    this.#publish({ type: "writing", turn, text });
  }

  /** A turn that has ended keeps its status, though what it had under way is still recorded. */
  report(id: string, changes: Partial<Turn>): Turn {
    const before = this.get(id);
    const turn = { ...before, ...changes, ...(before.status !== "running" && { status: before.status }) };
    if (changes.steps) this.#writing = undefined;
    this.#host.db.update(turns).set({ turn }).where(eq(turns.id, id)).run();
    if (turn.status !== "running") this.#host.parts.agents.forget(id);
    this.#publish({ type: "turn", turn });
    return turn;
  }

  /** Moves an approval on from the state that it must be in, so that two clicks start one run. */
  answer(id: string, from: Approval["state"], changes: Partial<Approval>): Turn {
    const { approval } = this.get(id);
    if (approval?.state !== from) throw new Refusal(409, "answered", "No run is waiting for an answer here.");
    return this.report(id, { approval: { ...approval, ...changes } });
  }

  /** Returns once nothing more of the turn can commit. */
  async stop(): Promise<void> {
    const { env, workspace, pipeline } = this.#host;
    const turn = this.#running();
    if (!turn) return;
    await assistantStub(env, workspace, pipeline).stop();
    this.report(turn.id, { status: "stopped" });
  }

  clear(): void {
    if (this.#running()) throw busy();
    this.#host.db.delete(turns).run();
    this.#publish({ type: "cleared" });
  }

  async purge(): Promise<void> {
    const { db, env, workspace, pipeline } = this.#host;
    if (db.select({ id: turns.id }).from(turns).limit(1).get()) await assistantStub(env, workspace, pipeline).stop();
  }

  #running(): Turn | undefined {
    return this.latest(1).find(({ status }) => status === "running");
  }

  #publish(event: ChatEvent): void {
    this.#host.parts.sockets.publish("chat", event);
  }
}

import { DurableObject } from "cloudflare:workers";
import { parseJson } from "../fields/values.ts";
import type { ChatMessage } from "../models/contract.ts";
import { pipelineOf } from "../objects/stubs.ts";
import { Refusal } from "../pipeline/refusal.ts";
import { logError } from "../storage/log.ts";
import type { Memory, Place } from "./round.ts";

/**
 * Plays a pipeline's chat turn, one round an alarm, so that neither a closed tab nor a restart loses it. It is
 * named `<workspace>/<pipeline>`, and stores nothing between turns.
 */
export class AssistantObject extends DurableObject<Env> {
  #playing?: { abort: AbortController; ended: Promise<void> };

  async begin(turn: string): Promise<void> {
    await this.stop();
    this.ctx.storage.kv.put("turn", turn);
    await this.ctx.storage.setAlarm(Date.now());
  }

  /** Returns once the round under way has ended. */
  async stop(): Promise<void> {
    this.ctx.storage.kv.delete("turn");
    this.#playing?.abort.abort();
    await this.#playing?.ended;
    await this.ctx.storage.deleteAll();
  }

  override async alarm(): Promise<void> {
    const turn = this.ctx.storage.kv.get<string>("turn");
    if (turn === undefined) return;
    const [workspace = "", pipeline = ""] = (this.ctx.id.name ?? "").split("/");
    const abort = new AbortController();
    const played = this.#play({ env: this.env, workspace, pipeline, turn }, abort.signal);
    this.#playing = { abort, ended: played.catch(() => undefined) };
    await played;
  }

  async #play(place: Place, signal: AbortSignal): Promise<void> {
    const { storage } = this.ctx;
    const { Round } = await import("./round.ts");
    try {
      const more = await new Round(place, this.#memory(), signal).play();
      if (more && !signal.aborted) return await storage.setAlarm(Date.now());
    } catch (error) {
      if (!signal.aborted) await reportFailure(place, error);
    }
    if (storage.kv.get("turn") === place.turn) await storage.deleteAll();
  }

  #memory(): Memory {
    const { kv } = this.ctx.storage;
    const messages = Array.from(kv.list<string>({ prefix: "message/" }), ([, text]) => parseJson<ChatMessage>(text));
    return {
      messages: () => messages,
      add(...more) {
        for (const message of more)
          kv.put(`message/${String(messages.push(message)).padStart(4, "0")}`, JSON.stringify(message));
      },
    };
  }
}

async function reportFailure({ env, workspace, pipeline, turn }: Place, error: unknown): Promise<void> {
  if (!(error instanceof Refusal)) logError("chat_failed", error, { pipeline, turn });
  const message = error instanceof Refusal ? error.message : "Something went wrong on our side. Try again.";
  await pipelineOf(env, workspace, pipeline).chat.report(turn, { status: "failed", error: message });
}

import { admit } from "../auth/credentials.ts";
import { atLeast } from "../auth/caller.ts";
import type { AssistantMessage, ChatMessage } from "../models/contract.ts";
import { converse } from "../objects/converse.ts";
import { pipelineOf } from "../objects/stubs.ts";
import { Refusal } from "../pipeline/refusal.ts";
import type { Turn, TurnStep } from "../pipeline/turn.ts";
import { clip } from "../tools/text/data.ts";
import type { ToolContext } from "../tools/tool.ts";
import { openingMessages, SYSTEM_PROMPT } from "./briefing.ts";
import { callChatTool, chatDefinitions, titleOf } from "./chat-tools.ts";

const MOST_TOOL_CALLS = 25;
const EARLIER_TURNS = 20;
const TEXT_EVERY_MS = 50;

const CUT_SHORT: Record<string, string> = {
  length: "The model's reply was cut off at its token limit. Ask for less at once.",
  refusal: "The model declined to answer.",
  context: "The conversation is too long for this model. Clear the chat, or choose another endpoint.",
};

export interface Place {
  env: Env;
  workspace: string;
  pipeline: string;
  turn: string;
}

/** What a turn has said to its model and heard back, kept so that it can go on after a restart. */
export interface Memory {
  messages(): ChatMessage[];
  add(...messages: ChatMessage[]): void;
}

/** One reply of the model, and the tool calls that it asks for. */
export class Round {
  readonly #place: Place;
  readonly #memory: Memory;
  readonly #signal: AbortSignal;
  #turn!: Turn;

  constructor(place: Place, memory: Memory, signal: AbortSignal) {
    this.#place = place;
    this.#memory = memory;
    this.#signal = signal;
  }

  get #chat() {
    return pipelineOf(this.#place.env, this.#place.workspace, this.#place.pipeline).chat;
  }

  /** True if the turn needs another round. */
  async play(): Promise<boolean> {
    this.#turn = await this.#chat.get(this.#place.turn);
    if (this.#turn.status !== "running") return false;
    const context = await this.#context();
    if (this.#memory.messages().length === 0) {
      const earlier = (await this.#chat.latest(EARLIER_TURNS + 1)).slice(0, -1);
      this.#memory.add(...(await openingMessages(this.#turn, earlier, this.#place.pipeline, context)));
    }
    const last = this.#memory.messages().at(-1);
    const { toolCalls } = last?.role === "assistant" ? last : await this.#listen();
    if (toolCalls.length === 0) {
      await this.#report({ status: "done" });
      return false;
    }
    const results = [];
    for (const call of toolCalls) {
      this.#signal.throwIfAborted();
      // A restart may have come between a call and its result, so such a call is never made again blindly.
      if (last?.role === "assistant") {
        results.push({
          id: call.id,
          isError: true,
          text: "Interrupted by a restart. Check with get_pipeline whether it took effect.",
        });
        continue;
      }
      const card: TurnStep = { type: "tool", name: call.name, title: titleOf(call), state: "running" };
      const { steps } = this.#turn;
      if (steps.filter(({ type }) => type === "tool").length >= MOST_TOOL_CALLS) {
        const message = `The assistant stopped after ${MOST_TOOL_CALLS} tool calls. Tell it to go on, if you wish.`;
        throw new Refusal(429, "too_many_steps", message);
      }
      await this.#report({ steps: [...steps, card] });
      const { text, isError } = await callChatTool(call, this.#place.pipeline, context);
      await this.#report({
        steps: [...steps, { ...card, state: isError ? "failed" : "done", result: clip(text, 4000) }],
      });
      results.push({ id: call.id, text, isError });
    }
    this.#memory.add({ role: "tool", results });
    return true;
  }

  /** Membership is checked on every round (T1). */
  async #context(): Promise<ToolContext> {
    const { env, workspace } = this.#place;
    const { id, author } = this.#turn;
    const caller = await admit(
      env,
      { kind: "agent", id, name: `Assistant for ${author.name}`, user: author.id },
      workspace,
    );
    if (!atLeast(caller.role, "editor")) throw new Refusal(403, "forbidden", "The chat needs the editor role.");
    const chat = {
      signal: this.#signal,
      committed: (version: number) => this.#report({ versions: [...this.#turn.versions, version] }),
      askToRun: (approval: Turn["approval"]) => this.#report({ approval }),
    };
    return { env, origin: env.PUBLIC_ORIGIN, workspace, caller: { ...caller, role: "editor" }, chat };
  }

  async #listen(): Promise<AssistantMessage> {
    const { env, workspace } = this.#place;
    const messages = this.#memory.messages();
    let [text, shownAt, shown] = ["", 0, Promise.resolve()];
    const onText = (more: string) => {
      text += more;
      if (Date.now() - shownAt < TEXT_EVERY_MS) return;
      shownAt = Date.now();
      shown = shown.then(() => this.#chat.write(this.#turn.id, text)).catch(() => undefined);
    };
    const request = { model: this.#turn.model, system: SYSTEM_PROMPT, messages, tools: chatDefinitions };
    try {
      const { message, stop, usage, cost } = await converse(env, workspace, {
        ...request,
        signal: this.#signal,
        onText,
      });
      text = message.text;
      const before = this.#turn.usage;
      this.#turn.usage = {
        inputTokens: before.inputTokens + usage.input,
        outputTokens: before.outputTokens + usage.output,
        cost: before.cost === null || cost === null ? null : before.cost + cost,
      };
      if (stop !== "end") throw new Refusal(502, stop, CUT_SHORT[stop] ?? "The model gave no answer.");
      this.#memory.add(message);
      return message;
    } finally {
      await shown;
      const { steps, usage } = this.#turn;
      await this.#report({ usage, steps: text.trim() ? [...steps, { type: "text", text }] : steps });
    }
  }

  async #report(changes: Partial<Turn>): Promise<void> {
    this.#turn = await this.#chat.report(this.#turn.id, changes);
  }
}

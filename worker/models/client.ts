import { createHash } from "node:crypto";
import type { FileRef } from "../fields/values.ts";
import { InvalidReply, type Exchange, type ModelRequest, type Models, type Reply, type RowModels } from "./contract.ts";
import type { Ask, Need, Served } from "./gate/protocol.ts";
import { sleep } from "./waiting.ts";

/** A model is asked at most this often for one valid reply. */
const MOST_ATTEMPTS = 3;

export const MOST_TEXTS = 64;
const MOST_TEXT_CHARS = 100_000;

/** Takes an ask to the gate of the named endpoint. Rejects with a `Halt`. */
export type Submit = (endpoint: string, ask: Ask) => Promise<Served[]>;

/** A file is known by the hash of its bytes, wherever it is stored. */
const partKey = (part: string | FileRef) => (typeof part === "string" ? part : [part.$file.split("/").at(-1)]);

/** All that shapes a reply, less the token limit (R7, M8). The gate stands for the URL and the model. */
const identityOf = ({ system, messages, schema, temperature, effort, keepReasoning }: ModelRequest): string =>
  JSON.stringify([
    messages.map(({ role, content }) => [role, ...[content].flat().map(partKey)]),
    { system: system || undefined, schema, temperature, effort, keepReasoning: keepReasoning || undefined },
  ]);

function corrected(request: ModelRequest, { text }: Reply, complaint: string): ModelRequest {
  const correction = `That reply cannot be used. ${complaint}\nGive the whole reply again, corrected, and nothing else.`;
  const messages = [...request.messages];
  messages.push({ role: "assistant", content: text.trim() || "(empty)" }, { role: "user", content: correction });
  return { ...request, messages };
}

interface TextBatch {
  needs: Need[];
  texts: string[];
  chars: number;
  served: Promise<Served[]>;
}

/** The rows' side of the gates: names each need, checks replies and asks again, and gathers texts to embed. */
export class ModelClient implements Models {
  readonly #submit: Submit;
  readonly #gathering = new Map<string, TextBatch>();

  constructor(submit: Submit) {
    this.#submit = submit;
  }

  forRow(node: string, rowId: string, record?: (exchange: Exchange) => void): RowModels {
    const asked = new Map<string, number>();
    const needFor = (identity: string): Need => {
      const key = createHash("sha256").update(identity).digest("base64").slice(0, 24);
      const nth = asked.get(key) ?? 0;
      asked.set(key, nth + 1);
      return { node, owner: `${nth} ${rowId}`, key, attempt: 0 };
    };
    return {
      ask: async (request, read) => this.#ask(needFor(identityOf(request)), request, read, record),
      embed: async (model, texts) => {
        const embedOne = async (text: string) => {
          const { answer, ...facts } = await this.#embed(model, needFor(JSON.stringify(text)), text);
          const error = "error" in answer ? answer.error : undefined;
          record?.({ request: { model, messages: [{ role: "user", content: text }] }, error, ...facts });
          return answer;
        };
        const answers = await Promise.all(texts.map(embedOne));
        return answers.map((answer) => {
          if ("vector" in answer) return answer.vector;
          throw new Error("error" in answer ? answer.error : "The endpoint gave no vector.");
        });
      },
    };
  }

  async #ask<T>(
    first: Need,
    original: ModelRequest,
    read: (reply: Reply) => T,
    record?: (exchange: Exchange) => void,
  ): Promise<T> {
    for (let need = first, request = original; ; need = { ...need, attempt: need.attempt + 1 }) {
      const [served] = await this.#submit(request.model, { type: "reply", need, request });
      const { answer, ...facts } = served!;
      if (!("reply" in answer)) {
        const error = "error" in answer ? answer.error : "The endpoint gave no reply.";
        record?.({ request, error, ...facts });
        throw new Error(error);
      }
      try {
        const value = read(answer.reply);
        record?.({ request, reply: answer.reply, ...facts });
        return value;
      } catch (error) {
        const complaint = error instanceof Error ? error.message : String(error);
        record?.({ request, reply: answer.reply, error: complaint, ...facts });
        await this.#submit(request.model, { type: "reject", need });
        if (!(error instanceof InvalidReply)) throw error;
        if (need.attempt + 1 === MOST_ATTEMPTS) {
          throw new Error(`The model gave no valid reply in ${MOST_ATTEMPTS} tries. ${complaint}`, { cause: error });
        }
        request = corrected(original, answer.reply, complaint);
      }
    }
  }

  async #embed(model: string, need: Need, text: string): Promise<Served> {
    const name = `${need.node} ${model}`;
    let batch = this.#gathering.get(name);
    if (!batch || batch.texts.length === MOST_TEXTS || batch.chars + text.length > MOST_TEXT_CHARS) {
      const needs: Need[] = [];
      const texts: string[] = [];
      const served = sleep(5).then(() => {
        if (this.#gathering.get(name)?.needs === needs) this.#gathering.delete(name);
        return this.#submit(model, { type: "vectors", needs, texts });
      });
      this.#gathering.set(name, (batch = { needs, texts, chars: 0, served }));
    }
    batch.chars += text.length;
    batch.needs.push(need);
    const index = batch.texts.push(text) - 1;
    return (await batch.served)[index]!;
  }
}

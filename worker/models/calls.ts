import { Buffer } from "node:buffer";
import type { FileRef } from "../fields/values.ts";
import type { ModelRequest, Reply, Tally } from "./contract.ts";
import { plainUsage, promptSize, tallyOf, worstTally } from "./cost.ts";
import { defaultMaxTokens, type Endpoint } from "./endpoint.ts";
import type { Completion, Connection, Image, Prompt, Turn, Usage } from "./providers/adapter.ts";
import { ProviderError, type Fault } from "./providers/fault.ts";
import { complete, embed } from "./providers/index.ts";

const IMAGE_TYPES = ["image/png", "image/jpeg", "image/gif", "image/webp"];
const MOST_IMAGE_BYTES = 10 * 2 ** 20;

/** One request to a provider: a prompt, or texts to embed. */
export type Call = { request: ModelRequest } | { texts: string[] };

/** What one row gets from a call. */
export type Answer = { reply: Reply } | { vector: number[] } | { error: string };

export interface Paid {
  /** One for the prompt, or one for each text: null for a text that was passed over. */
  answers: (Answer | null)[];
  tally: Tally;
  milliseconds: number;
}

export type Outcome = Paid | { fault: Fault };

export type ReadFile = (file: FileRef, mostBytes: number) => Promise<Uint8Array>;

export const tokenLimit = (request: ModelRequest, { provider }: Pick<Endpoint, "provider">): number =>
  request.max_tokens ?? defaultMaxTokens(provider);

export const worstTallyOf = (call: Call, endpoint: Endpoint): Tally =>
  worstTally(promptSize(call), "request" in call ? tokenLimit(call.request, endpoint) : 0, endpoint.price);

/** About what the call weighs in memory: its text, and its images once they are read. */
export function bytesOf(call: Call): number {
  const parts = "request" in call ? call.request.messages.flatMap(({ content }) => content) : call.texts;
  const size = (part: string | FileRef) =>
    typeof part === "string" ? part.length : Math.min(Math.max(Math.round(part.size), 0) || 0, MOST_IMAGE_BYTES);
  return parts.reduce((sum, part) => sum + size(part), 0);
}

/** The smallest call that shows whether an endpoint works. */
export const probeFor = ({ name, capabilities }: Endpoint): Call =>
  capabilities.includes("text") || capabilities.includes("vision")
    ? { request: { model: name, max_tokens: 16, messages: [{ role: "user", content: "Reply with the word OK." }] } }
    : { texts: ["OK"] };

/** Reads the request's images, one at a time. */
export async function promptFor(request: ModelRequest, connection: Connection, read: ReadFile): Promise<Prompt> {
  let room = MOST_IMAGE_BYTES;
  const load = async (file: FileRef): Promise<Image> => {
    const refuse = (why: string) => new ProviderError("request", `The image \`${file.name}\` ${why}.`);
    if (!IMAGE_TYPES.includes(file.type)) throw refuse("is not a PNG, JPEG, GIF or WebP, which are what models read");
    const bytes = await read(file, room + 1).catch(() => Promise.reject(refuse("is no longer stored")));
    room -= bytes.length;
    if (room < 0) throw refuse("takes the request past 10 MiB of images");
    return { type: file.type, base64: Buffer.from(bytes).toString("base64") };
  };
  const turns: Turn[] = [];
  for (const { role, content } of request.messages) {
    const parts: (string | Image)[] = [];
    for (const part of [content].flat()) parts.push(typeof part === "string" ? part : await load(part));
    if (role === "assistant") turns.push({ role, text: parts.join(""), toolCalls: [] });
    else turns.push(typeof content === "string" ? { role, text: content } : { role, parts });
  }
  const { system, temperature, effort, schema, keepReasoning } = request;
  return { system, temperature, effort, schema, keepReasoning, turns, maxTokens: tokenLimit(request, connection) };
}

/** Never half an answer (M3). */
export function answerOf({ message, reasoning, stop }: Completion, maxTokens: number): Answer {
  if (stop === "end") return { reply: { text: message.text, reasoning } };
  const errors = {
    length: `The reply was cut off at the token limit of ${maxTokens.toLocaleString("en")}. Raise \`max_tokens\` on this node.`,
    refusal: "The model refused to answer.",
    context:
      "The reply was cut off at the end of the model's context window. Shorten the input, for instance with `chunk`.",
    schema: "The provider could not fit the reply to the schema.",
  };
  return { error: errors[stop] };
}

/** Rejects with a `ProviderError`. */
export async function makeCall(call: Call, endpoint: Endpoint & Connection, read: ReadFile): Promise<Paid> {
  const started = Date.now();
  const paid = (answers: Paid["answers"], usage: Usage): Paid => ({
    answers,
    tally: tallyOf(usage, endpoint.price),
    milliseconds: Date.now() - started,
  });
  if ("texts" in call) {
    const { vectors, tokens } = await embed(endpoint, call.texts);
    return paid(
      vectors.map((vector) => vector && { vector }),
      plainUsage(tokens),
    );
  }
  const prompt = await promptFor(call.request, endpoint, read);
  const completion = await complete(endpoint, prompt);
  return paid([answerOf(completion, prompt.maxTokens)], completion.usage);
}

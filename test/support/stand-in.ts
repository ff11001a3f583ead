import { createServer, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { anthropicWire, openAiWire } from "./stand-in-wire.ts";

/** One request, whichever wire format it came in. */
export interface Call {
  index: number;
  wire: "openai" | "anthropic";
  kind: "chat" | "embeddings" | "batch";
  /** The text of the last message. */
  prompt: string;
  system: string;
  /** The texts to embed. */
  input: string[];
  body: any;
  headers: Record<string, any>;
  /** Calls under way when this one came, itself included. */
  concurrent: number;
  receivedAt: number;
  answeredAt?: number;
  status?: number;
}

export interface Scripted {
  text?: string;
  reasoning?: string;
  toolCalls?: { name: string; input: unknown }[];
  stop?: "length" | "refusal";
  /** By default a token for four characters. */
  usage?: { input: number; output: number };
  /** Milliseconds before the headers. */
  delay?: number;
  /** With a status of 300 or more, the reply is an error. */
  status?: number;
  error?: { message?: string; type?: string; code?: string };
  headers?: Record<string, string>;
  /** Sent as it is, in place of the whole reply. */
  body?: unknown;
  /** Embeddings, or a function that disturbs the list that would be sent. */
  vectors?: number[][];
  disturb?(items: any[]): any[];
  /** Closes the connection: at once, or for a stream after its first text. */
  drop?: boolean;
}

export type Script = (call: Call) => string | Scripted | undefined | Promise<string | Scripted | undefined>;

const textOf = (content: any): string =>
  typeof content === "string" ? content : (content ?? []).map((part) => part.text ?? part.content ?? "").join("");

/**
 * A model server on loopback that speaks the OpenAI and Anthropic formats, Message Batches included. By default it
 * answers `echo: <prompt>`, and embeds a text as its bag of words. Above `limit` calls at once it answers 429.
 */
export async function startStandIn(script: Script = () => undefined, options: { limit?: number } = {}) {
  let active = 0;
  const standIn = {
    url: "",
    script,
    /** Every call but those refused for `limit`. */
    calls: [] as Call[],
    refused: 0,
    peak: 0,
    batches: [] as { id: string; results: any[]; cancelled?: boolean }[],
    /** Batches stay in progress while this is set. */
    holdBatches: false,
    /** While this is set, it answers every request about batches. */
    batchFault: undefined as Scripted | undefined,
    disturbBatch: (results: any[]) => results,
    /** A body for `PUT W/models/:name`. */
    endpoint: (more: object = {}) => ({
      provider: "openai-compatible",
      baseUrl: standIn.url,
      model: "stand-in",
      ...more,
    }),
    stop: () => new Promise((done) => server.close(done).closeAllConnections()),
  };

  async function play(wire: Call["wire"], kind: Call["kind"], body: any, headers: object) {
    const call: Call = {
      index: standIn.calls.length,
      wire,
      kind,
      prompt: textOf(body.messages?.at(-1)?.content),
      system: textOf(body.system ?? body.messages?.find(({ role }) => role === "system")?.content),
      input: [body.input ?? []].flat(),
      body,
      headers,
      concurrent: active,
      receivedAt: Date.now(),
    };
    standIn.calls.push(call);
    const said = await standIn.script(call);
    const reply: Scripted = typeof said === "string" ? { text: said } : { ...said };
    reply.text ??= reply.toolCalls ? "" : `echo: ${call.prompt}`;
    const asked = call.system + call.prompt + call.input.join("");
    reply.usage ??= { input: Math.ceil(asked.length / 4), output: Math.ceil(reply.text.length / 4) };
    if (reply.delay) await sleep(reply.delay, undefined, { ref: false });
    return { call: Object.assign(call, { answeredAt: Date.now(), status: reply.status ?? 200 }), reply };
  }

  async function serveBatch(path: string, body: any, headers: object, response: ServerResponse) {
    const { batchFault } = standIn;
    if (batchFault) return send(response, batchFault.status!, anthropicWire.error(batchFault));
    const [, id, action] = /batches\/?([^/]*)\/?(.*)/.exec(path)!;
    let batch = standIn.batches.find((each) => each.id === id);
    if (!id) {
      standIn.batches.push((batch = { id: `batch_${standIn.batches.length}`, results: [] }));
      for (const { custom_id, params } of body.requests) {
        const { call, reply } = await play("anthropic", "batch", params, headers);
        const result = reply.status
          ? { type: "errored", error: anthropicWire.error(reply) }
          : { type: "succeeded", message: anthropicWire.reply(call, reply) };
        batch.results.push({ custom_id, result });
      }
    }
    if (!batch) return send(response, 404, anthropicWire.error({ status: 404 }));
    if (action === "cancel") batch.cancelled = true;
    if (action === "results") {
      return send(
        response,
        200,
        standIn
          .disturbBatch(batch.results)
          .map((line) => `${JSON.stringify(line)}\n`)
          .join(""),
      );
    }
    const ended = id && !standIn.holdBatches;
    const results_url = ended ? `${standIn.url}/v1/messages/batches/${id}/results` : null;
    send(response, 200, { id: batch.id, processing_status: ended ? "ended" : "in_progress", results_url });
  }

  const server = createServer(async (request, response) => {
    const path = new URL(request.url!, standIn.url).pathname;
    const body: any = await json(request).catch(() => undefined);
    if (path.startsWith("/v1/messages/batches")) return serveBatch(path, body, request.headers, response);
    if (!body || !/^\/v1\/(messages|chat\/completions|embeddings)$/.test(path)) return send(response, 404, "Not found");

    const name = path === "/v1/messages" ? "anthropic" : "openai";
    const wire = name === "anthropic" ? anthropicWire : openAiWire;
    if (active >= (options.limit ?? Infinity)) {
      standIn.refused++;
      return send(response, 429, wire.error({ status: 429 }), { "retry-after": "1" });
    }
    standIn.peak = Math.max(standIn.peak, ++active);
    const kind = path.endsWith("embeddings") ? "embeddings" : "chat";
    const { call, reply } = await play(name, kind, body, request.headers).finally(() => active--);

    if (reply.body !== undefined) return send(response, call.status, reply.body, reply.headers);
    if (call.status >= 300) return send(response, call.status, wire.error(reply), reply.headers);
    if (kind === "embeddings") return send(response, 200, openAiWire.embeddings(call, reply));
    if (!body.stream) return reply.drop ? response.destroy() : send(response, 200, wire.reply(call, reply));
    const events = wire.events(call, reply);
    response.writeHead(200, { "content-type": "text/event-stream" });
    response.end((reply.drop ? events.slice(0, 3) : events).join(""));
  });
  await new Promise<void>((ready) => server.listen({ port: 0, host: "127.0.0.1", backlog: 2048 }, ready));
  server.keepAliveTimeout = 120_000;
  standIn.url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return standIn;
}

function send(response: ServerResponse, status: number, body: unknown, headers = {}) {
  const text = typeof body === "string" ? body : JSON.stringify(body);
  response.writeHead(status, {
    "content-type": "application/json",
    "content-length": Buffer.byteLength(text),
    ...headers,
  });
  response.end(text);
}

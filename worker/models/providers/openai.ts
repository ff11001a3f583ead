import { apiRoot } from "../endpoint.ts";
import { carriesNative, streams, type Adapter, type Connection } from "./adapter.ts";
import { providerError, unreadable } from "./fault.ts";
import { bodyFor, jsonMode, tokenLimitName } from "./openai-body.ts";
import { readCompletion } from "./openai-reply.ts";
import { send } from "./transport.ts";

/** Not async, so that the body's text is let go as soon as it is sent. */
function post(connection: Connection, route: string, body: object, signal?: AbortSignal): Promise<Response> {
  const { apiKey } = connection;
  const headers = { "content-type": "application/json", ...(apiKey && { authorization: `Bearer ${apiKey}` }) };
  return send(apiRoot(connection) + route, { method: "POST", headers, body: JSON.stringify(body), signal }).then(
    accepted,
  );
}

async function accepted(response: Response): Promise<Response> {
  if (response.ok) return response;
  const text = await response.text();
  const complaint: unknown = await new Response(text).json().catch(() => text);
  throw providerError(response.status, complaint, response.headers);
}

export const openAi: Adapter = {
  async complete(connection, prompt, listening) {
    const body = bodyFor(connection, prompt, streams(prompt, listening));
    return readCompletion(await post(connection, "/chat/completions", body, listening.signal), connection, listening);
  },

  quirkFor(complaint, connection, prompt) {
    const unknown = /unsupported|not supported|unrecognized|unknown|not permitted|instead/i.test(complaint);
    if (unknown && complaint.includes(tokenLimitName(connection))) return "other_token_limit";
    if (complaint.includes("stream_options")) return "no_stream_options";
    if (prompt.schema && /response.format|schema|json.(object|mode)|grammar/i.test(complaint)) {
      return jsonMode(connection) === "json_schema" ? "no_json_schema" : "no_json_mode";
    }
    return carriesNative(prompt) && /reasoning/i.test(complaint) ? "no_native" : undefined;
  },
};

export interface Embedded {
  /** In the order of the texts. Null for a text that got no vector, or two that differ (M11). */
  vectors: (number[] | null)[];
  tokens?: number;
}

export async function embedTexts(connection: Connection, input: string[], signal: AbortSignal): Promise<Embedded> {
  const response = await post(connection, "/embeddings", { model: connection.model, input }, signal);
  const reply = await response.json<{
    error?: unknown;
    data?: { index?: number; embedding: unknown }[];
    usage?: { prompt_tokens?: number; total_tokens?: number };
  } | null>();
  if (reply?.error) throw providerError(undefined, reply, response.headers);
  if (!Array.isArray(reply?.data)) throw unreadable();
  // Some servers leave out an index of zero.
  const byIndex = Map.groupBy(reply.data, (item) => item?.index ?? 0);
  const vectors = input.map((_text, index) => {
    const [vector, ...others] = (byIndex.get(index) ?? []).map((item) => item?.embedding);
    const sound = Array.isArray(vector) && vector.length > 0 && vector.every(Number.isFinite);
    return sound && others.every((other) => String(other) === String(vector)) ? (vector as number[]) : null;
  });
  return { vectors, tokens: reply.usage?.prompt_tokens ?? reply.usage?.total_tokens };
}

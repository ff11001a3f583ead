import { Batches, type MessageBatch, type MessageBatchResult } from "@anthropic-ai/sdk/resources/messages/batches";
import { apiRoot } from "../endpoint.ts";
import type { Completion, Connection, Prompt } from "./adapter.ts";
import { paramsFor } from "./anthropic-params.ts";
import { clientFor, completionOf, rethrow } from "./anthropic.ts";
import { providerError, type Fault } from "./fault.ts";
import { tidy } from "./index.ts";
import { guarded, send } from "./transport.ts";

export type BatchResult = { completion: Completion } | { fault: Fault };

const using = <T>(connection: Connection, use: (batches: Batches, options: { signal: AbortSignal }) => Promise<T>) =>
  guarded(connection, undefined, (signal) => use(new Batches(clientFor(connection)), { signal }).catch(rethrow));

export async function createBatch(connection: Connection, prompts: Map<string, Prompt>): Promise<string> {
  const requests = Array.from(prompts, ([custom_id, prompt]) => ({ custom_id, params: paramsFor(connection, prompt) }));
  return (await using(connection, (batches, options) => batches.create({ requests }, options))).id;
}

export async function batchStatus(connection: Connection, id: string): Promise<MessageBatch["processing_status"]> {
  return (await using(connection, (batches, options) => batches.retrieve(id, {}, options))).processing_status;
}

export async function cancelBatch(connection: Connection, id: string): Promise<void> {
  await using(connection, (batches, options) => batches.cancel(id, {}, options));
}

function resultOf(result: MessageBatchResult, connection: Connection): BatchResult {
  if (result.type === "succeeded") return { completion: tidy(completionOf(result.message, connection), () => 0) };
  if (result.type === "errored") return { fault: providerError(undefined, result.error).fault };
  return { fault: { kind: "transient", message: `The request was ${result.type} in its Message Batch.` } };
}

/** Gives each result as it is read. They come in any order. */
export function readBatch(
  connection: Connection,
  id: string,
  onResult: (id: string, result: BatchResult) => void,
): Promise<void> {
  // The provider names the results' URL, but the key goes only to the endpoint's own (T2).
  const own = `${apiRoot(connection)}/v1/messages/batches/${encodeURIComponent(id)}`;
  const client = clientFor(connection, (url, init) =>
    send(String(url) === own ? own : `${own}/results`, init, Number.POSITIVE_INFINITY),
  );
  return guarded(connection, undefined, async (signal) => {
    for await (const { custom_id, result } of await new Batches(client).results(id, {}, { signal }).catch(rethrow)) {
      onResult(custom_id, resultOf(result, connection));
    }
  });
}

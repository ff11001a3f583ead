import type { ReadFile } from "../../models/calls.ts";
import type { SealedEndpoint } from "../../models/endpoint.ts";
import { assertOutbound, OutboundRefused } from "../../models/outbound.ts";
import type { Connection } from "../../models/providers/adapter.ts";
import { ProviderError } from "../../models/providers/fault.ts";
import { Bucket, fileKey } from "../../storage/bucket.ts";
import { unseal } from "../../storage/secrets.ts";

/** Opens the key for a call, and checks the URL once more (T2, T3). */
export async function connect(
  env: Env,
  workspace: string,
  endpoint: SealedEndpoint,
): Promise<SealedEndpoint & Connection> {
  try {
    assertOutbound(endpoint.baseUrl, { local: Boolean(env.LOCAL) });
    const apiKey = endpoint.sealedKey && (await unseal(env, workspace, endpoint.sealedKey));
    return { ...endpoint, apiKey, quirks: new Set() };
  } catch (error) {
    const unreadable = "The stored key cannot be read, since the server's encryption key has changed. Enter it again.";
    throw new ProviderError("endpoint", error instanceof OutboundRefused ? error.message : unreadable);
  }
}

export const fileReader =
  (env: Env, workspace: string): ReadFile =>
  async (file, length) =>
    new Bucket(env, workspace).bytes(fileKey(file), { offset: 0, length });

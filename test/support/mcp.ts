import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { Client as OlderClient } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport as OlderTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";

const INFO = { name: "Test client", version: "1.0.0" };

/** The official clients, on each protocol revision that they speak. */
export const CLIENTS = {
  "client 2, revision 2026-07-28": {
    make: () => new Client(INFO, { versionNegotiation: { mode: { pin: "2026-07-28" } } }),
    Transport: StreamableHTTPClientTransport,
  },
  "client 2, revision 2025-11-25": {
    make: () => new Client(INFO, { versionNegotiation: { mode: "legacy" } }),
    Transport: StreamableHTTPClientTransport,
  },
  "client 1, revision 2025-11-25": { make: () => new OlderClient(INFO), Transport: OlderTransport },
};

/**
 * Connects with the `key` of `withKey()`, or with an OAuth `authProvider`. `call` gives a tool's `{text, isError}`;
 * `use` gives its text, and throws if it failed.
 */
export async function connectMcp({ url, key, authProvider }, { make, Transport } = Object.values(CLIENTS)[0]) {
  const client = make();
  const requestInit = key ? { headers: { Authorization: `Bearer ${key}` } } : undefined;
  await client.connect(new Transport(new URL(`${url}/mcp`), { requestInit, authProvider }));
  const call = async (name, input = {}) => {
    const { content, isError = false } = await client.callTool({ name, arguments: input });
    return { text: content.map((part) => part.text).join("\n"), isError };
  };
  const use = async (name, input) => {
    const { text, isError } = await call(name, input);
    if (isError) throw new Error(`${name}: ${text}`);
    return text;
  };
  return { client, call, use, close: () => client.close() };
}

/** The first id of a kind (`pl`, `run`) in a tool's result. */
export const idIn = (text, kind) => new RegExp(`${kind}_[\\da-f]+`).exec(text)[0];

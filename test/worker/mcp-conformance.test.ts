import { execFile } from "node:child_process";
import { once } from "node:events";
import { createServer, request } from "node:http";
import { promisify } from "node:util";
import { beforeAll, expect, test } from "vitest";
import { signUp } from "../support/client.ts";

// The suite's other scenarios call tools, prompts and resources of its own sample server, by name.
const SCENARIOS = [
  "server-initialize",
  "ping",
  "tools-list",
  "resources-list",
  "prompts-list",
  "dns-rebinding-protection",
];

let url;

// The suite sends no credentials, so a relay adds a key and changes nothing else.
beforeAll(async () => {
  const keyed = await (await signUp()).withKey();
  const relay = createServer((asked, reply) => {
    const { port } = new URL(keyed.url);
    const own = (text) => text.replace(`127.0.0.1:${relay.address().port}`, `127.0.0.1:${port}`);
    const headers = {
      ...Object.fromEntries(Object.entries(asked.headers).map(([name, text]) => [name, own(text)])),
      ...keyed.headers,
    };
    const options = { host: "127.0.0.1", port, path: asked.url, method: asked.method, headers };
    asked.pipe(request(options, (answer) => answer.pipe(reply.writeHead(answer.statusCode, answer.headers))));
  });
  await once(relay.listen(0, "127.0.0.1"), "listening");
  url = `http://127.0.0.1:${relay.address().port}/mcp`;
  return () => relay.close().closeAllConnections();
});

test.for(SCENARIOS)("MCP conformance: %s", async (scenario) => {
  const { stdout } = await promisify(execFile)("node_modules/.bin/conformance", [
    "server",
    "--url",
    url,
    "--scenario",
    scenario,
  ]);
  expect(stdout).toMatch(/Passed: ([1-9]\d*)\/\1, 0 failed/);
});

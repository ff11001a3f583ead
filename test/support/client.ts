import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { parseJson } from "../../worker/fields/values.ts";

export const PASSWORD = "correct horse battery";

export const serverUrl = () => process.env.SLUICE_TEST_URL;

/** The `Cookie` header that answers a response's `Set-Cookie`. */
export const cookiesOf = (response) =>
  response.headers
    .getSetCookie()
    .map((line) => line.split(";")[0])
    .join("; ");

/** Polls until the function gives something truthy. */
export async function until(check, { timeout = 60_000, every = 25 } = {}) {
  for (const deadline = Date.now() + timeout; Date.now() < deadline; await sleep(every)) {
    const result = await check();
    if (result) return result;
  }
  throw new Error(`Still waiting after ${timeout} ms for: ${check}`);
}

export const jsonl = (rows) => rows.map((row) => `${JSON.stringify(row)}\n`).join("");
export const parseLines = (text) =>
  text
    .split("\n")
    .filter(Boolean)
    .map((line) => parseJson(line));

/** A linear document from `[id, op, params?]` entries. */
export const chain = (...nodes) => ({
  name: "Test",
  nodes: nodes.map(([id, op, params = {}]) => ({ id, op, params })),
  edges: nodes.slice(1).map(([id], i) => ({ from: nodes[i][0], to: id })),
});

/** Calls the API in one workspace with the given headers. Routes are written as in the docs: `"GET W/pipelines"`. */
export function client({ url = serverUrl(), workspace, headers = {} }) {
  const send = (route, body, extra = {}) => {
    const [, method, path] = /^(\w+) (.*)$/s.exec(route);
    const raw = typeof body === "string" || body instanceof Uint8Array || body instanceof Blob;
    return fetch(url + path.replace(/^W/, `/api/workspaces/${workspace}`), {
      method,
      headers: { ...(body !== undefined && !raw && { "Content-Type": "application/json" }), ...headers, ...extra },
      body: raw || body === undefined ? body : JSON.stringify(body),
      redirect: "manual",
    });
  };
  const text = async (route, body) => {
    const response = await send(route, body);
    const reply = await response.text();
    if (!response.ok) throw new Error(`${route}: ${response.status} ${reply}`);
    return reply;
  };
  const call = async (route, body) => parseJson(await text(route, body));
  const wait = (run, options) =>
    until(async () => {
      const state = await call(`GET W/runs/${run}`);
      return !["queued", "running"].includes(state.status) && { id: run, ...state };
    }, options);
  return {
    url,
    workspace,
    headers,
    send,
    text,
    call,
    wait,
    upload: (name, content, filename = `${name}.jsonl`) =>
      call(
        `PUT W/datasets/${name}?filename=${encodeURIComponent(filename)}`,
        Array.isArray(content) ? jsonl(content) : content,
      ),
    run: async (pipeline, body = {}) => wait((await call(`POST W/pipelines/${pipeline}/runs`, body)).id),
    rows: async (run, node, query = "") =>
      parseLines(
        await text(`GET W/runs/${run}/nodes/${node}/download?format=jsonl${query && `&${query.replace(/^[&?]/, "")}`}`),
      ),
    /** The same workspace through a new API key. */
    async withKey(options = {}) {
      const made = await call("POST W/keys", { name: "Test key", ...options });
      return {
        ...client({ url, workspace, headers: { Authorization: `Bearer ${made.key}` } }),
        key: made.key,
        keyId: made.id,
      };
    },
  };
}

/** A new account, with a client for its personal workspace. */
export async function signUp({ url = serverUrl(), name = "Owner", email = `${randomUUID()}@example.com` } = {}) {
  const response = await client({ url }).send("POST /api/auth/sign-up/email", { name, email, password: PASSWORD });
  if (!response.ok) throw new Error(`Sign-up: ${response.status} ${await response.text()}`);
  const cookie = cookiesOf(response);
  const { items } = await client({ url, headers: { cookie } }).call("GET /api/workspaces");
  return { ...client({ url, workspace: items[0].id, headers: { cookie } }), cookie, email, name };
}

import { once } from "node:events";
import { createServer } from "node:http";
import { DatabaseSync } from "node:sqlite";
import { buffer } from "node:stream/consumers";

const ID = "0123456789abcdef0123456789abcdef";
const DATABASE = { uuid: "01234567-89ab-cdef-0123-456789abcdef", name: "sluice" };

class Missing extends Error {
  code = 10007;
}

/** As much of Cloudflare's API as wrangler uses in a deployment, on loopback. `made` lists what was asked for, in order. */
export async function startCloudflare() {
  const account = { made: [], secrets: {}, db: new DatabaseSync(":memory:"), bindings: undefined, failing: undefined };
  const has = (thing, value) => {
    if (!account.made.includes(thing)) throw new Missing();
    return value;
  };
  const make = (thing, value) => (account.made.push(thing), value);

  function query({ sql }) {
    if (/^\s*(select|insert into verifications)/i.test(sql))
      return [{ success: true, results: account.db.prepare(sql).all(), meta: {} }];
    account.db.exec(sql);
    if (/insert into "?d1_migrations/i.test(sql)) make("migration");
    return [{ success: true, results: [], meta: {} }];
  }

  async function upload(_json, form) {
    account.bindings = JSON.parse((await form()).get("metadata")).bindings;
    return make("worker", { id: "sluice", deployment_id: ID, startup_time_ms: 1 });
  }

  function setSecrets({ secrets }) {
    for (const [name, { text }] of Object.entries(secrets)) account.secrets[name] = text;
    return make("secrets", {});
  }

  const routes = {
    "GET /user/tokens/verify": () => ({ status: "active" }),
    "GET /user": () => ({ email: "owner@example.com" }),
    "GET /accounts": () => [{ id: ID, name: "Example" }],
    "GET /memberships": () => [{ account: { id: ID, name: "Example" } }],
    "GET /workers/subdomain": () => ({ subdomain: "example" }),
    "GET /workers/scripts/sluice/secrets": () =>
      has(
        "worker",
        Object.keys(account.secrets).map((name) => ({ name })),
      ),
    "PATCH /workers/scripts/sluice/secrets-bulk": setSecrets,
    "GET /workers/services/sluice": () =>
      has("worker", { default_environment: { script: { tag: ID, last_deployed_from: "wrangler" } } }),
    "GET /workers/scripts/sluice/settings": () => has("worker", { bindings: account.bindings }),
    "GET /workers/scripts/sluice/deployments": () => has("worker", { deployments: [] }),
    "GET /workers/scripts": () => [],
    "GET /workflows/sluice-run": () => ({ script_name: "sluice" }),
    "GET /workflows/sluice-import": () => ({ script_name: "sluice" }),
    "POST /workers/scripts/sluice/domains/changeset": () => ({ added: [], removed: [], updated: [], conflicting: [] }),
    "GET /workers/workers/sluice": () =>
      has("worker", { subdomain: { enabled: true, url: "https://sluice.example.workers.dev" } }),
    "POST /workers/scripts/sluice/subdomain": () => ({ enabled: true }),
    "PUT /workers/scripts/sluice": upload,
    "POST /d1/database": () => make("database", DATABASE),
    "GET /d1/database": () => (account.made.includes("database") ? [DATABASE] : []),
    "GET /d1/database/sluice": () => has("database", DATABASE),
    [`POST /d1/database/${DATABASE.uuid}/query`]: query,
    "POST /r2/buckets": () => make("bucket", {}),
    "GET /r2/buckets": () => ({ buckets: [] }),
    "GET /r2/buckets/sluice": () => has("bucket", {}),
    "POST /storage/kv/namespaces": () => make("namespace", { id: ID }),
    "GET /storage/kv/namespaces": () => [],
    "POST /workers/scripts/sluice/assets-upload-session": () => ({ jwt: "e30.e30.e30", buckets: [] }),
  };

  const server = createServer(async (request, response) => {
    const route = `${request.method} ${request.url.split("?")[0].replace(`/accounts/${ID}`, "")}`;
    const body = await buffer(request);
    const type = request.headers["content-type"] ?? "";
    const form = () => new Response(body, { headers: { "content-type": type } }).formData();
    try {
      if (route === account.failing) throw new Error("Try again later.");
      const result = routes[route] ? await routes[route](body[0] === 0x7b ? JSON.parse(body) : undefined, form) : {};
      response.end(JSON.stringify({ success: true, result, errors: [] }));
    } catch ({ code = 1, message }) {
      const errors = [{ code: route.includes("/d1/") ? 7404 : route.includes("/r2/") ? 10006 : code, message }];
      response.writeHead(code === 10007 ? 404 : 400).end(JSON.stringify({ success: false, errors }));
    }
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const env = {
    CLOUDFLARE_API_BASE_URL: `http://127.0.0.1:${server.address().port}`,
    CLOUDFLARE_API_TOKEN: "stand-in",
    CLOUDFLARE_ACCOUNT_ID: ID,
  };
  return { account, env, stop: () => server.close() };
}

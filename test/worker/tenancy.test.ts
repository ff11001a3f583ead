import { beforeAll, expect, test } from "vitest";
import { client, serverUrl, signUp } from "../support/client.ts";
import { openSocket } from "../support/socket.ts";
import { addMember } from "../support/team.ts";
import { goodReviews } from "../support/webhooks.ts";

// Every action is in the OpenAPI document, so a new one is tried here without anyone adding it.
const { paths, components } = await client({}).call("GET /api/openapi.json");
const actions = Object.entries(paths).flatMap(([path, methods]) =>
  Object.entries(methods).flatMap(([method, operation]) =>
    operation["x-access"] ? [{ ...operation, method: method.toUpperCase(), path, access: operation["x-access"] }] : [],
  ),
);
const guarded = actions.filter(({ access }) => access !== "public");
const inWorkspace = guarded.filter(({ access }) => access !== "account");

/** The least value that a schema allows. */
function sample(schema, name) {
  if (name in samples) return samples[name];
  const { $ref, anyOf, oneOf, type, properties, required = [], items, minItems = 0, minimum = 1 } = schema;
  if ($ref) return sample(components.schemas[$ref.split("/").at(-1)]);
  if (anyOf ?? oneOf) return sample((anyOf ?? oneOf)[0]);
  if (type === "object") return Object.fromEntries(required.map((key) => [key, sample(properties[key], key)]));
  if (type === "array") return Array.from({ length: minItems }, () => sample(items));
  return (
    schema.const ?? schema.enum?.[0] ?? (type === "string" ? "x" : type === "boolean" ? true : Math.max(minimum, 1))
  );
}

/** What the owner's workspace holds, by the name of the parameter that refers to it. */
let samples;
let owner, viewer, editor, outsider, removed, removedKey;

async function attempt(who, { method, path, parameters, requestBody }, workspace = owner.workspace) {
  const value = ({ name, schema }) => (name === "workspace" ? workspace : encodeURIComponent(sample(schema, name)));
  const filled = path.replaceAll(/\{(\w+)\}/g, (_, name) => value(parameters.find((each) => each.name === name)));
  const query = parameters
    .filter((each) => each.in === "query" && each.required)
    .map((each) => `${each.name}=${value(each)}`);
  const schema = requestBody?.content["application/json"]?.schema;
  const response = await who.send(`${method} ${filled}?${query.join("&")}`, schema && sample(schema));
  await response.arrayBuffer();
  return response.status;
}

/** The actions whose status is not the one wanted. */
async function departures(who, tried, wanted, workspace) {
  expect(tried.length).toBeGreaterThan(5);
  const statuses = await Promise.all(tried.map((action) => attempt(who, action, workspace)));
  return tried.flatMap(({ method, path }, index) =>
    [wanted].flat().includes(statuses[index]) ? [] : `${method} ${path}: ${statuses[index]}`,
  );
}

beforeAll(async () => {
  [owner, outsider] = await Promise.all([signUp(), signUp()]);
  [viewer, editor, removed] = await Promise.all(["viewer", "editor", "owner"].map((role) => addMember(owner, role)));
  removedKey = await removed.withKey({ role: "owner" });
  await owner.call(`DELETE W/members/${removed.id}`);
  const P = await goodReviews(owner);
  const make = async (route, body) => (await owner.call(route, body)).id;
  await owner.call("PUT W/models/reviews", { provider: "openai-compatible", baseUrl: serverUrl(), model: "none" });
  const notice = await make(`POST ${P}/notices`, { url: serverUrl(), on: ["failed"] });
  samples = {
    name: "reviews",
    node: "out",
    offset: 0,
    pipeline: P.split("/").at(-1),
    run: (await owner.run(P.split("/").at(-1))).id,
    member: viewer.id,
    key: (await owner.withKey()).keyId,
    invitation: await make("POST W/invitations"),
    import: await make("POST W/datasets/large/imports", { filename: "large.jsonl", size: 10 }),
    webhook: await make(`POST ${P}/webhooks`),
    schedule: await make(`POST ${P}/schedules`, { cron: "0 3 1 1 *" }),
    notice,
    delivery: await make(`POST ${P}/notices/${notice}/test`),
    cron: "0 3 * * *",
    url: serverUrl(),
  };
});

test("T1: only these actions need no credentials", () => {
  expect(
    actions
      .filter(({ access }) => access === "public")
      .map(({ method, path }) => `${method} ${path}`)
      .toSorted(),
  ).toEqual([
    "GET /api/downloads/{token}",
    "GET /api/invitations/{token}",
    "GET /api/model-presets",
    "GET /api/operators",
    "GET /api/recipes",
    "GET /api/sign-in-options",
    "GET /api/skills",
    "GET /api/skills/download",
    "GET /api/upload/{token}",
    "POST /api/webhooks/{webhook}",
    "PUT /api/upload/{token}",
  ]);
});

test("T1: a stranger, and the key of a removed member, get 401", async () => {
  expect(await departures(client({}), guarded, 401)).toEqual([]);
  expect(await departures(removedKey, guarded, 401)).toEqual([]);
});

test("T1: a removed member, and another workspace's owner or key, get 404", async () => {
  for (const who of [removed, outsider, await outsider.withKey({ role: "owner" })]) {
    expect(await departures(who, inWorkspace, 404)).toEqual([]);
  }
});

test("T1: another workspace's ids name nothing in one's own", async () => {
  await outsider.call("PUT W/models/own", { provider: "openai-compatible", baseUrl: serverUrl(), model: "none" });
  const naming = inWorkspace.filter(
    ({ method, path }) =>
      /\{(?!workspace|name|recipe)/.test(path) || (path.includes("{name}") && /GET|DELETE/.test(method)),
  );
  expect(await departures(outsider, naming, 404, outsider.workspace)).toEqual([]);
});

test("T1: a role reaches no action above it, and a key none that is for people", async () => {
  const needing = (...roles) => inWorkspace.filter(({ access }) => roles.includes(access));
  expect(await departures(viewer, needing("editor", "owner"), 403)).toEqual([]);
  expect(await departures(await owner.withKey({ role: "viewer" }), needing("editor", "owner"), 403)).toEqual([]);
  expect(await departures(editor, needing("owner"), 403)).toEqual([]);
  expect(
    await departures(
      await owner.withKey({ role: "owner" }),
      guarded.filter((action) => action["x-person-only"]),
      403,
    ),
  ).toEqual([]);
});

test("T1: a viewer reads everything, downloads included, and can do only this besides", async () => {
  const allowed = inWorkspace.filter(({ access }) => access === "viewer");
  const reads = allowed.filter(({ method, path }) => method === "GET" && !/\/(socket|file)$/.test(path));
  expect(await departures(viewer, reads, 200)).toEqual([]);
  expect(
    allowed
      .filter(({ method }) => method !== "GET")
      .map(({ operationId }) => operationId)
      .toSorted(),
  ).toEqual([
    "estimate_run",
    "find_field_uses",
    "leave_workspace",
    "preview_pipeline",
    "revoke_connection",
    "revoke_key",
    "validate_document",
  ]);
});

test("T1: a request from another site's page gets 403", async () => {
  const page = client({ headers: { ...owner.headers, origin: "https://example.com" } });
  expect(await departures(page, actions, 403)).toEqual([]);
});

test("T1: a socket opens only for members, from the service's own pages, and takes no edit from a viewer", async () => {
  const refused = [
    {},
    removed.headers,
    removedKey.headers,
    outsider.headers,
    { ...owner.headers, origin: "https://example.com" },
  ];
  for (const headers of refused)
    await expect(openSocket({ ...owner, headers }, samples.pipeline)).rejects.toThrow("refused");
  await expect(openSocket(outsider, samples.pipeline)).rejects.toThrow("refused");
  const seat = await openSocket(viewer, samples.pipeline);
  seat.send({ type: "edit", id: "edit", baseVersion: 1, mutations: [{ type: "remove_node", id: "good" }] });
  expect((await seat.next(({ type }) => type === "rejected")).error.code).toBe("forbidden");
  seat.close();
});

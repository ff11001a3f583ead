// Writes a stopped server's data folder, with what it answered, as the fixture of a storage format:
//   node test/support/store-state.ts test/fixtures/storage-2.tar.gz
// A released fixture is never written again: later code must open it, through migrations if need be.
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { chain, signUp, until } from "./client.ts";
import { startServer } from "./server.ts";
import { startStandIn } from "./stand-in.ts";

const server = await startServer();
const standIn = await startStandIn(({ prompt, body }) => {
  if (body.tools) return "It keeps the good notes.";
  return prompt === "Flimsy" ? { status: 401, delay: 500, error: { message: "The key has expired." } } : undefined;
});
const owner = await signUp({ url: server.url, email: "owner@example.com" });
const editor = await signUp({ url: server.url, email: "editor@example.com", name: "Editor" });
const invitation = await owner.call("POST W/invitations", { role: "editor" });
await editor.call(`POST /api/invitations/${invitation.url.split("/").at(-1)}/accept`, {});
const { key } = await owner.withKey();

await owner.upload("notes", "id,text,stars\n1,Old,1\n", "notes.csv");
const source = ["src", "dataset", { dataset: "notes" }];
// A run pins the first version, which would otherwise expire.
await owner.run((await owner.call("POST W/pipelines", chain(source, ["out", "output"]))).id);
await owner.upload(
  "notes",
  '{"id":8123456789012345671,"text":"结实","stars":5}\n{"id":2,"text":"Flimsy","stars":1}\n{"id":3,"text":"结实","stars":4}\n',
);
await owner.call("PUT W/models/main", standIn.endpoint({ apiKey: "fixture-key", price: { input: 1, output: 1 } }));

const rules = await owner.call(
  "POST W/pipelines",
  chain(
    source,
    ["good", "filter", { where: "stars >= 5" }],
    ["once", "dedup_exact", { fields: ["text"] }],
    ["out", "output"],
  ),
);
const P = `W/pipelines/${rules.id}`;
await owner.call(`POST ${P}/mutations`, {
  mutations: [{ type: "set_params", id: "good", params: { where: "stars >= 4" } }],
});
const webhook = await owner.call(`POST ${P}/webhooks`, { dataset: "notes" });
await owner.call(`POST ${P}/chat`, { text: "What does this do?" });
await until(async () => (await owner.call(`GET ${P}/chat`)).items[0].status === "done");
const finished = await owner.run(rules.id);

const asking = await owner.call(
  "POST W/pipelines",
  chain(source, ["ask", "generate", { model: "main", prompt: "{{ text }}", as: "reply" }], ["out", "output"]),
);
const paused = await owner.run(asking.id);
if (finished.status !== "succeeded" || paused.status !== "paused")
  throw new Error("The runs did not end as they should.");

const R = `W/runs/${finished.id}`;
const routes = [
  ...[
    "members",
    "keys",
    "models",
    "pipelines",
    "datasets",
    "datasets/notes/versions",
    "datasets/notes/rows",
    "datasets/notes/rows?version=1",
    "runs",
  ].map((path) => `W/${path}`),
  ...["", "/history", "/versions/1", "/chat"].map((path) => P + path),
  ...[
    "",
    "/nodes/out/rows",
    "/nodes/good/rows?rows=dropped",
    "/nodes/once/rows?rows=dropped",
    "/nodes/out/trace?offset=0",
  ].map((path) => R + path),
  `W/runs/${paused.id}`,
];
const replies = {};
for (const route of routes) replies[route] = await owner.call(`GET ${route}`);
const known = { email: owner.email, workspace: owner.workspace, key, webhook, paused: paused.id, replies };
writeFileSync(join(server.data, "known.json"), JSON.stringify(known));

await server.kill();
execFileSync("tar", [
  "-czf",
  resolve(process.argv[2]),
  "--owner=0",
  "--group=0",
  "-C",
  server.data,
  "known.json",
  "secrets.json",
  "state",
]);
await Promise.all([server.stop(), standIn.stop()]);

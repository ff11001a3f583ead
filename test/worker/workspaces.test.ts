import { expect, test } from "vitest";
import { CLOSED_ACCESS_ENDED } from "../../worker/pipeline/protocol.ts";
import { client, signUp } from "../support/client.ts";
import { addMember, refusalOf, statusOf, takeSeat } from "../support/team.ts";

const tokenOf = ({ url }) => url.split("/").at(-1);

test("an invitation admits one person, once, and can be withdrawn", async () => {
  const [owner, first, second] = await Promise.all([signUp(), signUp(), signUp()]);
  const token = tokenOf(await owner.call("POST W/invitations", { role: "viewer" }));
  expect(await client({}).call(`GET /api/invitations/${token}`)).toEqual({ name: "Personal", role: "viewer" });
  expect(await owner.call(`POST /api/invitations/${token}/accept`)).toMatchObject({ role: "owner" });
  const statuses = await Promise.all(
    [first, second].map((person) => statusOf(person.send(`POST /api/invitations/${token}/accept`))),
  );
  expect(statuses.toSorted()).toEqual([200, 404]);
  expect((await owner.call("GET W/members")).items.map(({ role }) => role)).toEqual(["owner", "viewer"]);

  const withdrawn = await owner.call("POST W/invitations", {});
  await owner.call(`DELETE W/invitations/${withdrawn.id}`);
  expect(await statusOf(first.send(`GET /api/invitations/${tokenOf(withdrawn)}`))).toBe(404);
});

test("a workspace is never left without an owner", async () => {
  const owner = await signUp();
  const [{ id }] = (await owner.call("GET W/members")).items;
  for (const [route, body] of [
    ["POST W/leave"],
    [`DELETE W/members/${id}`],
    [`PATCH W/members/${id}`, { role: "editor" }],
  ]) {
    expect(await refusalOf(owner.send(route, body))).toMatchObject({ status: 409, code: "last_owner" });
  }
  const second = await addMember(owner, "owner");
  const statuses = await Promise.all([owner, second].map((person) => statusOf(person.send("POST W/leave"))));
  expect(statuses.toSorted()).toEqual([200, 409]);
});

test("T1: a key has at most its maker's role, and removing a member or key takes effect at once", async () => {
  const owner = await signUp();
  const editor = await addMember(owner, "editor");
  const { id: pipeline } = await owner.call("POST W/pipelines", { name: "Shared" });
  expect(await statusOf(editor.send("POST W/keys", { name: "Too high", role: "owner" }))).toBe(403);
  const [revoked, kept] = await Promise.all([editor.withKey(), editor.withKey()]);
  expect(JSON.stringify(await owner.call("GET W/keys"))).not.toContain(kept.key);

  const [ofOwner, ofKey, ofEditor] = await Promise.all([owner, revoked, editor].map((who) => takeSeat(who, pipeline)));
  await owner.call(`DELETE W/keys/${revoked.keyId}`);
  expect((await ofKey.closed).code).toBe(CLOSED_ACCESS_ENDED);
  expect(await statusOf(revoked.send("GET W"))).toBe(401);
  expect(ofEditor.socket.readyState).toBe(WebSocket.OPEN);

  await owner.call(`PATCH W/members/${editor.id}`, { role: "viewer" });
  await ofEditor.closed;
  expect(await statusOf(kept.send("POST W/pipelines", { name: "No" }))).toBe(403);

  const asViewer = await takeSeat(editor, pipeline);
  await owner.call(`DELETE W/members/${editor.id}`);
  await asViewer.closed;
  expect(await statusOf(editor.send("GET W"))).toBe(404);
  expect(await statusOf(kept.send("GET W"))).toBe(401);
  expect(ofOwner.socket.readyState).toBe(WebSocket.OPEN);
  ofOwner.close();

  const { items } = await owner.call("GET W/audit?limit=3");
  expect(items.map(({ action, author }) => [action, author.name])).toEqual([
    ["remove_member", "Owner"],
    ["set_role", "Owner"],
    ["revoke_key", "Owner"],
  ]);
  expect((await owner.call(`GET W/audit?before=${items[1].id}&limit=1`)).items).toEqual([items[2]]);
});

test("an account has several workspaces, and a key reaches one", async () => {
  const owner = await signUp();
  const { id } = await owner.call("POST /api/workspaces", { name: "Second" });
  const key = await owner.withKey({ role: "viewer" });
  expect((await owner.call("GET /api/workspaces")).items.map(({ name }) => name)).toEqual(["Personal", "Second"]);
  expect((await key.call("GET /api/workspaces")).items).toEqual([
    { id: owner.workspace, name: "Personal", role: "viewer" },
  ]);
  expect(await statusOf(key.send(`GET /api/workspaces/${id}`))).toBe(404);
});

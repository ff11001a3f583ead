import { randomUUID } from "node:crypto";
import { expect, test } from "vitest";
import { cookiesOf, client, PASSWORD, signUp } from "../support/client.ts";
import { refusalOf, statusOf, takeSeat } from "../support/team.ts";

const anyone = client({});
const signIn = (email, password) => anyone.send("POST /api/auth/sign-in/email", { email, password });

test("sign-up makes a personal workspace, and sign-out ends that session and its sockets alone", async () => {
  const owner = await signUp();
  expect(await owner.call("GET /api/workspaces")).toEqual({
    items: [{ id: owner.workspace, name: "Personal", role: "owner" }],
  });
  const response = await signIn(owner.email.toUpperCase(), PASSWORD);
  expect(response.headers.get("set-cookie")).toMatch(/HttpOnly; SameSite=Lax/);
  const { id } = await owner.call("POST W/pipelines", { name: "Open" });
  const here = await takeSeat(owner, id);
  const elsewhere = await takeSeat({ ...owner, headers: { cookie: cookiesOf(response) } }, id);
  await owner.call("POST /api/auth/sign-out");
  await here.closed;
  expect(elsewhere.socket.readyState).toBe(WebSocket.OPEN);
  elsewhere.close();
  expect(await statusOf(owner.send("GET W"))).toBe(401);
  expect(await statusOf(owner.send("GET W", undefined, { cookie: cookiesOf(response) }))).toBe(200);
});

test("bad sign-ups are refused in words", async () => {
  const { email } = await signUp();
  const fresh = { name: "Owner", email: `${randomUUID()}@example.com`, password: PASSWORD };
  for (const [body, words] of [
    [{ ...fresh, email }, /already exists/],
    [{ ...fresh, password: "short" }, /too short/],
    [{ ...fresh, email: "nobody" }, /email/i],
    [{ ...fresh, name: " " }, /name/],
    ["{", /JSON/],
  ]) {
    const { status, message } = await refusalOf(anyone.send("POST /api/auth/sign-up/email", body));
    expect([400, 422]).toContain(status);
    expect(message).toMatch(words);
  }
});

test("a cookie with another signature, and an unknown key, are no credentials", async () => {
  const owner = await signUp();
  expect(await statusOf(owner.send("GET W", undefined, { cookie: owner.cookie.replace(/\.[^.]+$/, ".AAAA") }))).toBe(
    401,
  );
  expect(await statusOf(owner.send("GET W", undefined, { authorization: "Bearer sluice_0000" }))).toBe(401);
});

test("changing the password ends the other sessions and their sockets", async () => {
  const owner = await signUp();
  const other = client({
    workspace: owner.workspace,
    headers: { cookie: cookiesOf(await signIn(owner.email, PASSWORD)) },
  });
  const socket = await takeSeat(other, (await owner.call("POST W/pipelines", { name: "Open" })).id);
  const change = (currentPassword) =>
    owner.send("POST /api/auth/change-password", { currentPassword, newPassword: "another long one" });
  expect(await statusOf(change("not the password"))).toBe(400);
  const changed = await change(PASSWORD);
  expect(await statusOf(owner.send("GET W", undefined, { cookie: cookiesOf(changed) }))).toBe(200);
  expect(await statusOf(other.send("GET W"))).toBe(401);
  await socket.closed;
  expect(await statusOf(signIn(owner.email, PASSWORD))).toBe(401);
  expect(await statusOf(signIn(owner.email, "another long one"))).toBe(200);
});

test("exactly ten wrong passwords are tried, even when sent at once, and other accounts are unaffected", async () => {
  const [owner, other] = await Promise.all([signUp(), signUp()]);
  const replies = await Promise.all(Array.from({ length: 14 }, () => signIn(owner.email, "a wrong password")));
  expect(replies.map(({ status }) => status).toSorted()).toEqual([...Array(10).fill(401), ...Array(4).fill(429)]);
  expect(Number(replies.find(({ status }) => status === 429).headers.get("retry-after"))).toBeGreaterThan(0);
  expect(await statusOf(signIn(owner.email, PASSWORD))).toBe(429);
  expect(await statusOf(signIn(other.email, PASSWORD))).toBe(200);
});

test("a foreign origin is refused, on sign-in too", async () => {
  const owner = await signUp();
  const origin = { origin: "https://example.com" };
  expect(
    await statusOf(anyone.send("POST /api/auth/sign-in/email", { email: owner.email, password: PASSWORD }, origin)),
  ).toBe(403);
  expect(await statusOf(owner.send("POST W/keys", { name: "Key" }, origin))).toBe(403);
  expect(await statusOf(owner.send("POST W/keys", { name: "Key" }, { origin: owner.url }))).toBe(200);
});

import { execFile } from "node:child_process";
import { globSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { serve } from "../../cli/serve.ts";
import { cookiesOf, client, PASSWORD, signUp, until } from "../support/client.ts";
import { refusalOf, statusOf } from "../support/team.ts";

const data = mkdtempSync(join(tmpdir(), "sluice-"));
const logged = [];
let server;
let github;

/** Answers every outbound request as GitHub would, for the profile in `github`. */
function asGithub({ url }) {
  const { id, email, verified } = github;
  if (url.endsWith("/access_token")) return Response.json({ access_token: "token", token_type: "bearer" });
  return Response.json(url.endsWith("/emails") ? [{ email, verified, primary: true }] : { id, login: "editor", email });
}

async function restart(settings) {
  await server?.stop();
  server = await serve({
    port: 0,
    data,
    log: (line) => logged.push(line),
    adjust: (worker) => ({
      ...worker,
      email: { send_email: [{ name: "EMAIL" }] },
      outboundService: asGithub,
      bindings: Object.fromEntries(Object.entries({ ...worker.bindings, ...settings }).filter(([, value]) => value)),
    }),
  });
}

afterAll(async () => {
  await server.stop();
  rmSync(data, { recursive: true, force: true });
});

const anyone = () => client({ url: server.url });

/** The link in the one email, not yet read, that has the given path. */
async function mailedLink(path) {
  const mails = () => globSync(join(data, "tmp/**/*.txt")).filter((file) => readFileSync(file, "utf8").includes(path));
  const file = await until(() => mails()[0]);
  const link = new URL(/http\S+/.exec(readFileSync(file, "utf8"))[0]);
  rmSync(file);
  return link;
}

async function signInWithGithub(profile) {
  github = profile;
  const begun = await anyone().send("POST /api/auth/sign-in/social", { provider: "github", callbackURL: "/" });
  const state = new URL((await begun.json()).url).searchParams.get("state");
  const back = await anyone().send(`GET /api/auth/callback/github?code=code&state=${state}`, undefined, {
    cookie: cookiesOf(begun),
  });
  const workspaces = await anyone().send("GET /api/workspaces", undefined, { cookie: cookiesOf(back) });
  return { location: back.headers.get("location"), workspace: (await workspaces.json()).items?.[0].id };
}

const WAYS_IN = { EMAIL_FROM: "sluice@example.com", GITHUB_CLIENT_ID: "id", GITHUB_CLIENT_SECRET: "secret" };
let owner;

describe("with email and GitHub", () => {
  beforeAll(async () => {
    await restart(WAYS_IN);
    owner = await signUp({ url: server.url });
  });

  test("a password is recovered by a link that works once", async () => {
    const person = await signUp({ url: server.url });
    const ask = (email) => anyone().call("POST /api/auth/request-password-reset", { email });
    expect(await ask("nobody@example.com")).toEqual(await ask(person.email));
    const reset = { token: (await mailedLink("/reset?")).searchParams.get("token"), newPassword: "another long one" };
    await anyone().call("POST /api/auth/reset-password", reset);
    expect(await statusOf(anyone().send("POST /api/auth/reset-password", reset))).toBe(400);
    expect(await statusOf(person.send("GET W"))).toBe(401);
    await anyone().call("POST /api/auth/sign-in/email", { email: person.email, password: reset.newPassword });
  });

  test.for(["request-password-reset", "send-verification-email"])("%s is taken 5 times an hour", async (route) => {
    const ask = () => anyone().send(`POST /api/auth/${route}`, { email: "often@example.com" });
    for (let asked = 0; asked < 5; asked++) expect(await statusOf(ask())).toBe(200);
    expect(await refusalOf(ask())).toMatchObject({ status: 429, message: expect.stringContaining("5 in 60 minutes") });
  });

  test("the operator's command prints such a link too", async () => {
    const { email } = await signUp({ url: server.url });
    const command = [join(import.meta.dirname, "../../cli/main.ts"), "reset-password", email, "--data", data];
    const link = new URL((await promisify(execFile)(process.execPath, command)).stdout);
    expect(link.origin).toBe(server.url);
    await anyone().call("POST /api/auth/reset-password", {
      token: link.searchParams.get("token"),
      newPassword: "another long one",
    });
    await anyone().call("POST /api/auth/sign-in/email", { email, password: "another long one" });
  });

  test("GitHub makes an account only for an address that it has verified", async () => {
    const profile = { id: 1, email: "new@example.com" };
    expect(await signInWithGithub({ ...profile, verified: false })).toMatchObject({
      location: expect.stringMatching(/sign-in\?error=/),
      workspace: undefined,
    });
    const { workspace } = await signInWithGithub({ ...profile, verified: true });
    expect(workspace).toMatch(/^ws_/);
    expect(await signInWithGithub({ ...profile, verified: true })).toMatchObject({ workspace });
  });

  test("GitHub joins an account only once both have verified the address", async () => {
    const profile = { id: 2, email: owner.email, verified: true };
    expect((await signInWithGithub(profile)).workspace).toBeUndefined();
    await owner.call("POST /api/auth/send-verification-email", { email: owner.email });
    await fetch(await mailedLink("/verify-email"), { redirect: "manual" });
    expect((await signInWithGithub({ ...profile, verified: false })).workspace).toBeUndefined();
    expect((await signInWithGithub(profile)).workspace).toBe(owner.workspace);
  });
});

test("closed sign-up admits only those with an invitation", async () => {
  await restart({ ...WAYS_IN, SIGN_UP: "closed" });
  const inviter = client({ ...owner, url: server.url });
  const enter = (email, invitation) =>
    anyone().send("POST /api/auth/sign-up/email", { name: "Editor", email, password: PASSWORD, invitation });
  expect(await anyone().call("GET /api/sign-in-options")).toEqual({ signUp: false, github: true, email: true });
  expect(await refusalOf(enter("a@example.com"))).toMatchObject({ status: 403, code: "sign_up_closed" });
  expect((await signInWithGithub({ id: 3, email: "b@example.com", verified: true })).workspace).toBeUndefined();
  const token = (await inviter.call("POST W/invitations", {})).url.split("/").at(-1);
  expect(await statusOf(enter("c@example.com", token))).toBe(200);
  expect(await statusOf(enter("d@example.com", token))).toBe(403);
  expect((await inviter.call("GET W/members")).items.map(({ role }) => role)).toEqual(["owner", "editor"]);
});

describe("as deployed", () => {
  const deployed = { LOCAL: undefined, PUBLIC_ORIGIN: "https://sluice.example.com" };

  test("it refuses to serve with missing or development secrets", async () => {
    await restart({ ...deployed, ENCRYPTION_KEY: undefined });
    for (const route of ["GET /api/health", "POST /api/auth/sign-up/email", "POST /mcp", "GET /oauth/authorize"]) {
      const { status, message } = await refusalOf(anyone().send(route));
      expect(status).toBe(503);
      expect(message).toMatch(/AUTH_SECRET is a development secret\. ENCRYPTION_KEY is not set/);
    }
  });

  test("T3: it takes no private URL, and logs each request by id and with no secret", async () => {
    await restart({ ...deployed, AUTH_SECRET: crypto.randomUUID(), ENCRYPTION_KEY: crypto.randomUUID() });
    const person = await signUp({ url: server.url });
    expect(person.cookie).toMatch(/^__Secure-/);
    const key = await person.withKey();
    const { id } = await key.call("POST W/pipelines", { name: "Private" });
    const refused = await key.send(`POST W/pipelines/${id}/notices`, { url: server.url });
    expect(await refusalOf(refused)).toMatchObject({
      status: 422,
      message: expect.stringMatching(/not a public address/),
    });
    const line = await until(() => logged.find((text) => text.includes(refused.headers.get("x-request-id"))));
    expect(JSON.parse(line)).toMatchObject({
      event: "request",
      route: "/api/workspaces/:workspace/pipelines/:pipeline/notices",
      status: 422,
    });
    for (const secret of [key.key, PASSWORD, person.email]) expect(logged.join("\n")).not.toContain(secret);
  });
});

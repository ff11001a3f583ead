import { randomUUID } from "node:crypto";
import { auth } from "@modelcontextprotocol/client";
import { expect, test } from "vitest";
import { button, checkScreen, choose, field, fromMenu, openPage, sees, submit } from "../support/browser.ts";
import { PASSWORD, signUp } from "../support/client.ts";
import { listen } from "../support/listen.ts";
import { oauthClient } from "../support/oauth.ts";

async function signIn(page, email, password = PASSWORD) {
  await field(page, "Email").fill(email);
  await field(page, "Password").fill(password);
  await page.keyboard.press("Enter");
}

test("signing in says what was wrong, then goes on to the page that was asked for", async () => {
  const owner = await signUp();
  const page = await openPage(undefined, `/w/${owner.workspace}/settings/keys`);
  await signIn(page, owner.email, "not the password");
  await sees(page, "Invalid email or password");
  await checkScreen(page, "sign-in-error");
  await signIn(page, owner.email);
  await page.waitForURL(/settings\/keys$/);
  await fromMenu(page, "Account: Owner", "Sign out");
  await page.getByRole("link", { name: "Forgot your password?" }).click();
  await sees(page, "This server sends no email");
  await checkScreen(page, "recover");
  await page.goto("/reset?token=stale");
  await field(page, "New password").fill(PASSWORD);
  await button(page, "Set password").click();
  await sees(page, "This link has expired");
  await checkScreen(page, "reset-error");
});

test("`next` reaches the Worker's own pages, and never another site", async () => {
  const owner = await signUp();
  const page = await openPage(undefined, "/sign-in?next=/api/health%3Fa%3D1");
  await signIn(page, owner.email);
  await page.waitForURL("/api/health?a=1");
  await page.route(
    (url) => url.origin !== owner.url,
    (route) => route.abort(),
  );
  for (const next of ["//example.com/", "/\\example.com", "javascript:alert(1)"]) {
    await page.goto(`/sign-in?${new URLSearchParams({ next })}`);
    await signIn(page, owner.email);
    await page.waitForURL(`/w/${owner.workspace}/pipelines`);
  }
});

test("T1: an invited viewer joins, can change nothing, is promoted, and is removed", async () => {
  const owner = await signUp();
  await owner.call("PATCH W", { name: "Research" });
  const page = await openPage(owner, "W/settings/members");
  await button(page, "Invite").click();
  await choose(page, "Role", "Viewer");
  await submit(page, "Make link");
  const link = await page.getByRole("group", { name: "Invitation link" }).locator("pre").textContent();
  await checkScreen(page, "invitation-link");
  await submit(page, "Done");

  const guest = await openPage(undefined, link);
  await field(guest, "Name").fill("Editor");
  await field(guest, "Email").fill(`${randomUUID()}@example.com`);
  await field(guest, "Password").fill(PASSWORD);
  await checkScreen(guest, "invitation");
  await button(guest, "Create account").click();
  await guest.waitForURL(`/w/${owner.workspace}/pipelines`);
  await field(guest, "Search pipelines").waitFor();
  expect(await button(guest, "New pipeline").count()).toBe(0);

  await page.reload();
  await fromMenu(page, "Viewer: role of Editor", "Editor");
  await button(page, "Editor: role of Editor").waitFor();
  await checkScreen(page, "settings-members");
  await guest.reload();
  await button(guest, "New pipeline").waitFor();
  await fromMenu(page, "Editor: role of Editor", "Remove");
  await submit(page, "Remove");
  await guest.reload();
  await sees(guest, "you are not a member");
  await checkScreen(guest, "not-a-member");
  await guest.goto(link);
  await sees(guest, /invitation/);
  await checkScreen(guest, "invitation-used");
});

test("an MCP client sends a person through sign-in to consent, and its connection can be revoked", async () => {
  const owner = await signUp();
  const callback = await listen((_, response) => response.end("Connected"));
  const provider = oauthClient({ callback: `${callback}/callback` });
  const serverUrl = `${owner.url}/mcp`;
  await auth(provider, { serverUrl });
  const page = await openPage(undefined, provider.kept.consentUrl.href);
  await signIn(page, owner.email);
  await button(page, "Allow").waitFor();
  await checkScreen(page, "consent");
  await button(page, "Allow").click();
  await page.waitForURL(/\/callback\?/);
  const { searchParams } = new URL(page.url());
  await auth(provider, { serverUrl, authorizationCode: searchParams.get("code"), iss: searchParams.get("iss") });

  await page.goto(`/w/${owner.workspace}/settings/agents`);
  await button(page, "Revoke Desktop agent").waitFor();
  await checkScreen(page, "settings-agents-connected");
  await button(page, "Revoke Desktop agent").click();
  await submit(page, "Revoke");
  const headers = { authorization: `Bearer ${provider.kept.tokens.access_token}` };
  expect((await fetch(serverUrl, { method: "POST", headers })).status).toBe(401);
});

import { expect, test } from "vitest";
import { button, checkScreen, downloaded, field, openPage, sees, submit } from "../support/browser.ts";
import { client, PASSWORD, signUp } from "../support/client.ts";

const visit = (page, name) => page.getByRole("navigation", { name: "Settings" }).getByRole("link", { name }).click();

test("a key works until it is revoked, and the audit log tells of both", async () => {
  const owner = await signUp();
  const page = await openPage(owner, "W/settings/keys");
  await button(page, "New key").click();
  await field(page, "Name").fill("Nightly import");
  await field(page, "Run ceiling").fill("2.5");
  await checkScreen(page, "key-new");
  await submit(page, "Create key");
  await button(page, "Copy API key").click();
  const key = await page.evaluate(() => navigator.clipboard.readText());
  await submit(page, "Done");
  await sees(page, "$2.50");
  await checkScreen(page, "settings-keys");
  const script = client({ workspace: owner.workspace, headers: { Authorization: `Bearer ${key}` } });
  expect((await script.send("GET W/pipelines")).status).toBe(200);
  await button(page, "Revoke Nightly import").click();
  await submit(page, "Revoke");
  expect((await script.send("GET W/pipelines")).status).toBe(401);
  await visit(page, "Audit log");
  await sees(page, 'Revoked the key "Nightly import"');
  await checkScreen(page, "settings-audit");
});

test("the settings give the MCP URL and the skills, and change the cap and the password", async () => {
  const owner = await signUp();
  const page = await openPage(owner, "W/settings/agents");
  await page.getByRole("tab", { name: "Claude Code" }).click();
  await sees(page, `claude mcp add --transport http sluice ${owner.url}/mcp`);
  const skills = await downloaded(page, () => page.getByRole("link", { name: "Download all" }).click());
  expect(skills.text).toContain("blueprint/SKILL.md");
  await checkScreen(page, "settings-agents");

  await visit(page, "Usage");
  await button(page, "Change cap").click();
  await field(page, "Monthly cap").fill("120");
  await submit(page, "Save");
  await sees(page, "of a $120.00 cap");
  await checkScreen(page, "settings-usage-empty");

  await visit(page, "Account");
  await field(page, "Current password").fill(PASSWORD);
  await field(page, "New password").fill("another long password");
  await button(page, "Change password").click();
  await sees(page, "Your password is changed");
  await checkScreen(page, "settings-account");
  const signIn = await client({}).send("POST /api/auth/sign-in/email", {
    email: owner.email,
    password: "another long password",
  });
  expect(signIn.status).toBe(200);
});

test("a workspace is renamed, exported and deleted, and another is made", async () => {
  const owner = await signUp();
  const page = await openPage(owner, "W/settings");
  await field(page, "Name").fill("Research");
  await button(page, "Save").click();
  await button(page, "Switch workspace: Research").waitFor();
  await checkScreen(page, "settings-workspace");
  const exported = await downloaded(page, () => page.getByRole("link", { name: "Export" }).click());
  expect(exported.name).toMatch(/\.zip$/);
  await button(page, "Delete workspace").click();
  expect(await button(page.getByRole("dialog"), "Delete workspace").isDisabled()).toBe(true);
  await field(page, "Type “Research” to confirm").fill("Research");
  await checkScreen(page, "workspace-delete");
  await submit(page, "Delete workspace");
  await sees(page, "You are not a member of any");
  await field(page, "Name").fill("Fresh start");
  await button(page, "Create workspace").click();
  await button(page, "Switch workspace: Fresh start").waitFor();
  expect((await owner.call("GET /api/workspaces")).items.map(({ name }) => name)).toEqual(["Fresh start"]);
});

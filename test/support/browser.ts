import { mkdirSync } from "node:fs";
import { join } from "node:path";
import axe from "axe-core";
import { afterAll, expect, onTestFinished } from "vitest";
import { cookiesFor, launch } from "./chromium.ts";
import { serverUrl } from "./client.ts";

let launching;

afterAll(async () => {
  await (await launching)?.close();
  launching = undefined;
});

/** Chromium logs every refused request, though showing refusals is part of the app's job. */
const REFUSED = /^Failed to load resource: the server responded with a status of 4\d\d/;

/**
 * Opens a page in a context of its own, signed in as `account` (from `signUp`) if given. `W/` begins a path in the
 * account's workspace. The test fails if the page throws or logs an error that no pattern in `allow` matches.
 */
export async function openPage(account, path, { allow = [], ...options } = {}) {
  const baseURL = account?.url ?? serverUrl();
  const browser = await (launching ??= launch());
  const context = await browser.newContext({
    baseURL,
    viewport: { width: 1360, height: 860 },
    reducedMotion: "reduce",
    permissions: ["clipboard-read", "clipboard-write"],
    ...options,
  });
  context.setDefaultTimeout(30_000);
  const errors = [];
  const record = (text) => [REFUSED, ...allow].some((pattern) => pattern.test(text)) || errors.push(text);
  context.on("console", (message) => message.type() === "error" && record(message.text()));
  context.on("weberror", (thrown) => record(thrown.error().stack ?? String(thrown.error())));
  onTestFinished(async ({ task }) => {
    const folder = task.result?.errors?.length && process.env.SLUICE_SHOTS;
    if (folder)
      await context
        .pages()[0]
        ?.screenshot({ path: join(folder, `failed-${task.name.replace(/\W+/g, "-").slice(0, 30)}.png`) });
    await context.close();
    expect(errors, "errors in the browser's console").toEqual([]);
  });
  await context.addCookies(cookiesFor(account, baseURL));
  const page = await context.newPage();
  await page.goto(path.replace(/^W/, `/w/${account?.workspace}`));
  return page;
}

/** Fails on serious or critical axe findings. With SLUICE_SHOTS set to a folder, saves the screen there in both themes. */
export async function checkScreen(page, name) {
  const folder = process.env.SLUICE_SHOTS;
  if (folder) mkdirSync(folder, { recursive: true });
  if (!(await page.evaluate("'axe' in window"))) await page.evaluate(axe.source);
  for (const colorScheme of folder ? ["dark", "light"] : ["light"]) {
    await page.emulateMedia({ colorScheme });
    if (folder) await page.screenshot({ path: join(folder, `${name}-${colorScheme}.png`) });
    const { violations } = await page.evaluate("axe.run({ resultTypes: ['violations'] })");
    const findings = violations
      .filter(({ impact }) => impact === "serious" || impact === "critical")
      .flatMap(({ id, nodes }) => nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`));
    expect.soft(findings, `axe findings on ${name}`).toEqual([]);
  }
}

/** The name and text of the file that `act` makes the page download. */
export async function downloaded(page, act) {
  const [download] = await Promise.all([page.waitForEvent("download"), act()]);
  const content = Buffer.concat(await Array.fromAsync(await download.createReadStream()));
  return { name: download.suggestedFilename(), text: content.toString() };
}

export const button = (scope, name) => scope.getByRole("button", { name, exact: true });

export const field = (scope, label) => scope.getByLabel(label, { exact: true });

/** Waits until the text is on show. */
export const sees = (scope, text) => scope.getByText(text).first().waitFor();

/** Picks from the menu behind the button of that name. */
export async function fromMenu(page, menu, item) {
  await button(page, menu).click();
  await page.getByRole("menuitem", { name: item }).click();
}

/** Picks from the select of that label. */
export async function choose(page, label, option) {
  await page.getByRole("combobox", { name: label, exact: true }).click();
  await page.getByRole("option", { name: option }).first().click();
}

/** Presses a button of the top dialog, and waits for that dialog to close. */
export async function submit(page, name) {
  const pressed = await button(page.getByRole("dialog").last(), name).elementHandle();
  await pressed.click();
  await pressed.waitForElementState("hidden");
}

/** Answers the file picker that `act` opens, with contents by file name. */
export async function pickFiles(page, act, files) {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), act()]);
  await chooser.setFiles(
    Object.entries(files).map(([name, content]) => ({ name, mimeType: "", buffer: Buffer.from(content) })),
  );
}

import { expect, test } from "vitest";
import { button, checkScreen, downloaded, fromMenu, openPage, pickFiles, sees, submit } from "../support/browser.ts";
import { chain, signUp } from "../support/client.ts";

test("pipelines are renamed, duplicated, searched, exported, deleted and imported", async () => {
  const owner = await signUp();
  for (const { id } of (await owner.call("GET W/pipelines")).items) await owner.call(`DELETE W/pipelines/${id}`);
  const page = await openPage(owner, "W/pipelines");
  await sees(page, "No pipelines yet");
  await checkScreen(page, "pipelines-empty");

  await owner.upload("notes", [{ text: "a" }]);
  await owner.call("POST W/pipelines", chain(["notes", "dataset", { dataset: "notes" }], ["out", "output"]));
  await page.reload();
  await fromMenu(page, "Actions for Test", "Rename");
  await page.keyboard.type("Tidy notes");
  await submit(page, "Rename");
  await fromMenu(page, "Actions for Tidy notes", "Duplicate");
  await sees(page, "Tidy notes (copy)");
  await checkScreen(page, "pipelines");
  await page.keyboard.press("/");
  await page.keyboard.type("COPY tidy");
  await expect.poll(() => page.getByRole("row").count(), { timeout: 20_000 }).toBe(2);
  const exported = await downloaded(page, () => fromMenu(page, "Actions for Tidy notes (copy)", "Export"));
  expect(exported.name).toBe("Tidy notes (copy).json");
  await fromMenu(page, "Actions for Tidy notes (copy)", "Delete");
  await submit(page, "Delete");
  await sees(page, "No pipeline matches");

  await pickFiles(page, () => button(page, "Import").click(), { "broken.json": '{"nodes": [' });
  await sees(page, "broken.json is not valid JSON");
  await checkScreen(page, "pipeline-import-error");
  await page.keyboard.press("Escape");
  await pickFiles(page, () => button(page, "Import").click(), { "again.json": exported.text });
  await page.waitForURL(/pipelines\/\w+$/);
  expect(await owner.call(`GET W/pipelines/${page.url().split("/").at(-1)}/export`)).toEqual(JSON.parse(exported.text));
});

test("the keyboard goes anywhere, and a page that cannot load can be tried again", async () => {
  const owner = await signUp();
  await owner.upload("quarterly-notes", [{ text: "a" }]);
  const page = await openPage(owner, "W/runs", { allow: [/ERR_FAILED/] });
  await sees(page, "No runs yet");
  await checkScreen(page, "runs-empty");
  await page.route("**/api/workspaces/*/models", (route) => route.abort(), { times: 1 });
  await page.getByRole("link", { name: "Model endpoints" }).click();
  await sees(page, "Sluice cannot be reached");
  await checkScreen(page, "unreachable");
  await button(page, "Try again").click();
  await sees(page, "No model endpoints yet");
  await checkScreen(page, "models-empty");

  await page.keyboard.press("Control+k");
  await page.getByRole("option", { name: "quarterly-notes" }).waitFor();
  await checkScreen(page, "go-to");
  await page.keyboard.type("quart");
  await page.keyboard.press("Enter");
  await page.getByRole("heading", { name: "quarterly-notes" }).waitFor();
  await page.goto(`/w/${owner.workspace}/datasets/missing`);
  await sees(page, "Not found");
  await checkScreen(page, "dataset-missing");
});

import { expect, onTestFinished, test } from "vitest";
import { button, checkScreen, field, fromMenu, openPage, sees, submit } from "../support/browser.ts";
import { signUp } from "../support/client.ts";
import { startStandIn } from "../support/stand-in.ts";

test("T2: an endpoint is added from a preset, mended after a failed test, and edited without its key", async () => {
  const standIn = await startStandIn(({ headers }) =>
    headers.authorization === "Bearer right-key" ? "ok" : { status: 401 },
  );
  onTestFinished(standIn.stop);
  const owner = await signUp();
  const page = await openPage(owner, "W/models");
  await button(page, "Add endpoint").click();
  await field(page, "Base URL").waitFor();
  await checkScreen(page, "model-new");
  await field(page, "Base URL").fill(standIn.url);
  await field(page, "API key").fill("wrong-key");
  await button(page, "Save and test").click();
  await sees(page, "its test failed");
  await checkScreen(page, "model-error");
  await field(page, "API key").fill("right-key");
  await submit(page, "Save and test");
  await sees(page, "$2.00 / $10.00");

  await fromMenu(page, "Actions for anthropic", "Edit");
  await field(page, "Price for 1M input tokens").fill("0.075");
  await field(page, "Price for 1M output tokens").fill("4");
  await submit(page, "Save and test");
  await sees(page, "$0.075 / $4.00");
  await button(page, "Test anthropic").click();
  await sees(page, "anthropic answered in");
  await checkScreen(page, "models");
  expect(await page.content()).not.toContain("right-key");
  await fromMenu(page, "Actions for anthropic", "Clear cache");
  await submit(page, "Clear cache");
  await fromMenu(page, "Actions for anthropic", "Delete");
  await submit(page, "Delete");
  expect((await owner.call("GET W/models")).items).toEqual([]);
});

import { randomUUID } from "node:crypto";
import { expect, test } from "vitest";
import { button, checkScreen, downloaded, field, openPage } from "../support/browser.ts";
import { parseLines, PASSWORD } from "../support/client.ts";

test("a newcomer signs up and downloads a first result in four clicks, with no key", async () => {
  const page = await openPage(undefined, "/");
  await field(page, "Name").fill("Owner");
  await field(page, "Email").fill(`${randomUUID()}@example.com`);
  await field(page, "Password").fill(PASSWORD);
  await checkScreen(page, "sign-up");
  await button(page, "Create account").click();
  const sample = page.getByRole("link", { name: /^Sample/ });
  await sample.waitFor();
  await checkScreen(page, "first-visit");
  await sample.click();
  await button(page, "Run").click();
  const { name, text } = await downloaded(page, () =>
    page
      .getByRole("link", { name: /^Download/ })
      .first()
      .click(),
  );
  await checkScreen(page, "first-result");
  expect(name).toMatch(/\.jsonl$/);
  expect(parseLines(text).length).toBeGreaterThan(3);
});

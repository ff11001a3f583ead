import { expect, test } from "vitest";
import { button, checkScreen, field, fromMenu, openPage, sees, submit } from "../support/browser.ts";
import { chain, signUp } from "../support/client.ts";
import { listen } from "../support/listen.ts";

const shown = (page, name) =>
  page.getByRole("dialog").getByRole("group", { name, exact: true }).locator("pre").textContent();

test("a pipeline is published, started by a webhook and a schedule, and tells of its runs", async () => {
  const owner = await signUp();
  let answer = 500;
  const receiver = await listen((_, response) => response.writeHead(answer).end());
  const { host } = new URL(receiver);
  await owner.upload("notes", [{ n: 1 }]);
  const { id } = await owner.call(
    "POST W/pipelines",
    chain(["notes", "dataset", { dataset: "notes" }], ["big", "filter", { where: "n > 0" }], ["out", "output"]),
  );
  const page = await openPage(owner, `W/pipelines/${id}`);
  await button(page, "Triggers").click();
  await sees(page, "Not published");
  await checkScreen(page, "triggers-empty");
  await page.getByRole("button", { name: /^Publish version/ }).click();
  await sees(page, "Up to date");
  await owner.call(`POST W/pipelines/${id}/mutations`, {
    mutations: [{ type: "set_params", id: "big", params: { where: "n > 99" } }],
  });
  await sees(page, "Draft differs");

  await button(page, "Add webhook").click();
  await field(page, "Also accept the secret as a bearer token").check();
  await checkScreen(page, "webhook-new");
  await submit(page, "Create webhook");
  const [url, secret] = [await shown(page, "URL"), await shown(page, "Secret")];
  await checkScreen(page, "webhook-secret");
  await submit(page, "Done");
  const post = (token) =>
    fetch(url, { method: "POST", headers: { authorization: `Bearer ${token}` }, body: '{"rows":[{"n":7}]}' });
  const run = await owner.wait((await (await post(secret)).json()).id);
  expect(await owner.rows(run.id, "out")).toEqual([{ n: 7 }]);
  await fromMenu(page, "Actions for Webhook", "Rotate secret");
  await submit(page, "Rotate");
  const rotated = await shown(page, "Secret");
  await submit(page, "Done");
  expect(rotated).not.toBe(secret);
  await page.getByRole("switch", { name: "Webhook is on" }).click();
  await page.getByRole("switch", { checked: false }).waitFor();
  expect((await post(rotated)).ok).toBe(false);

  await button(page, "Add schedule").click();
  await field(page, "Cron pattern").fill("every day");
  await page.getByRole("dialog").locator('[data-tone="warning"]').waitFor();
  await button(page, "Weekdays").click();
  await field(page, "Time zone").fill("Asia/Tokyo");
  await sees(page, /Next: \w+, .* 9:00/);
  await checkScreen(page, "schedule-new");
  await submit(page, "Create schedule");

  await button(page, "Add notice").click();
  await field(page, "URL").fill(`http://${host}/runs`);
  await field(page, "Paused").uncheck();
  await submit(page, "Create notice");
  await submit(page, "Done");
  await fromMenu(page, `Actions for ${host}`, "Send a test");
  await sees(page, "The message was not delivered");
  answer = 204;
  const log = page.getByRole("region", { name: "Delivery log" });
  await log.locator("summary").click();
  await button(log, "Send again").click();
  await sees(log, "Delivered");
  await checkScreen(page, "triggers");
  expect(await owner.call(`GET W/pipelines/${id}/triggers`)).toMatchObject({
    schedules: [{ cron: "0 9 * * MON-FRI", timeZone: "Asia/Tokyo" }],
    notices: [{ on: ["succeeded", "partial", "failed", "cancelled"] }],
  });
});

import { expect, test } from "vitest";
import { chain, jsonl, parseLines, signUp, until } from "../support/client.ts";
import { startStandIn } from "../support/stand-in.ts";
import { goodReviews } from "../support/webhooks.ts";
import { startReceiver } from "../support/receiver.ts";

const EVERY_SECOND = "* * * * * *";

test("a nightly job fetches its URL anew, skips what it has done, and builds up its results", async ({
  onTestFinished,
}) => {
  const [owner, model] = await Promise.all([signUp(), startStandIn()]);
  onTestFinished(model.stop);
  const feed = [{ id: 1, text: "first" }];
  const site = await startReceiver(() => ({ body: jsonl(feed) }));
  await owner.call("PUT W/models/model", model.endpoint());
  await owner.call("POST W/datasets/feed/url", { url: `${site.url}/feed.jsonl` });
  await owner.call("POST W/datasets/done/rows", { rows: [], fields: ["id"] });
  const document = chain(
    ["new", "join", { mode: "anti", on: ["id"] }],
    ["answer", "generate", { model: "model", prompt: "{{ text }}", as: "answer" }],
    ["out", "output", { dataset: "done", mode: "append" }],
  );
  document.nodes.push(...["feed", "done"].map((id) => ({ id, op: "dataset", params: { dataset: id } })));
  document.edges.push({ from: "feed", to: "new" }, { from: "done", to: "new.right" });
  const P = `W/pipelines/${(await owner.call("POST W/pipelines", document)).id}`;
  const { id } = await owner.call(`POST ${P}/schedules`, { cron: EVERY_SECOND, timeZone: "Asia/Tokyo", refresh: true });

  const done = async () => parseLines(await owner.text("GET W/datasets/done/download"));
  await until(async () => (await done()).length === 1);
  feed.push({ id: 2, text: "second" });
  await until(async () => (await done()).length > 1);
  expect(await owner.call(`PATCH ${P}/schedules/${id}`, { enabled: false })).toMatchObject({ nextAt: null });
  expect((await done()).map(({ answer }) => answer)).toEqual(["echo: first", "echo: second"]);
  expect(model.calls).toHaveLength(2);
});

test("a schedule that cannot start its run says why, and tells the notices", async () => {
  const [owner, receiver] = await Promise.all([signUp(), startReceiver()]);
  const P = await goodReviews(owner);
  const notice = await owner.call(`POST ${P}/notices`, { url: receiver.url, on: ["failed"] });
  await owner.call(`POST ${P}/publish`);
  await owner.call("DELETE W/datasets/reviews");
  const { id } = await owner.call(`POST ${P}/schedules`, { cron: EVERY_SECOND });
  const { body } = await until(() => receiver.requests[0]);
  expect(JSON.parse(body)).toMatchObject({ type: "schedule.failed", data: { schedule: id } });
  expect((await owner.call(`DELETE ${P}/schedules/${id}`)).last.error).toContain("reviews");
  await owner.call(`DELETE ${P}/notices/${notice.id}`);
});

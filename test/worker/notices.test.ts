import { Webhook } from "standardwebhooks";
import { expect, onTestFinished, test } from "vitest";
import { parseLines, signUp, until } from "../support/client.ts";
import { startServer } from "../support/server.ts";
import { statusOf } from "../support/team.ts";
import { goodReviews, REVIEWS } from "../support/webhooks.ts";
import { startReceiver } from "../support/receiver.ts";

async function setUp(answer, url) {
  const [owner, receiver] = await Promise.all([signUp({ url }), startReceiver(answer)]);
  const P = await goodReviews(owner);
  const notice = await owner.call(`POST ${P}/notices`, { url: `${receiver.url}/sluice` });
  const delivery = (matches) => until(async () => (await owner.call(`GET ${P}/deliveries`)).items.find(matches));
  return { owner, receiver, P, notice, delivery };
}

const verify = ({ secret }, { body, headers }) => new Webhook(secret).verify(body, headers);

test("a run's end is told with a signature, its counts and a link to its rows", async () => {
  const { owner, receiver, P, notice } = await setUp();
  await owner.call(`POST ${P}/notices`, { url: `${receiver.url}/only-failures`, on: ["failed"] });
  const rotated = await owner.call(`POST ${P}/notices/${notice.id}/rotate`);
  const { id } = await owner.call(`POST ${P}/runs`);
  const request = await until(() => receiver.requests[0]);
  const { type, data } = verify(rotated, request);
  expect(verify(notice, request).type).toBe(type);
  expect(type).toBe("run.succeeded");
  expect(data).toMatchObject({
    run: id,
    status: "succeeded",
    nodes: { good: { in: 2, out: 1, dropped: 1, failed: 0 } },
  });
  expect(parseLines(await (await fetch(data.downloads.out)).text())).toEqual([REVIEWS[0]]);
  expect(await (await fetch(`${data.downloads.out}?format=csv`)).text()).toContain("Sturdy");
  expect(await statusOf(fetch(`${data.downloads.out}x`))).toBe(404);
  expect((await owner.call(`GET ${P}/deliveries`)).items).toHaveLength(1);
});

test("T3: a redirect is not followed, and a 410 turns the notice off", async () => {
  const { owner, receiver, P, notice, delivery } = await setUp(() => ({
    status: 307,
    headers: { location: "/elsewhere" },
  }));
  expect(await owner.call(`POST ${P}/notices/${notice.id}/test`)).toMatchObject({
    state: "failed",
    attempts: [{ status: 307 }],
  });
  expect(receiver.requests.map(({ path }) => path)).toEqual(["/sluice"]);

  receiver.answer = () => ({ status: 410 });
  await owner.call(`POST ${P}/runs`);
  const { id } = await delivery(({ run, state }) => run && state === "failed");
  expect((await owner.call(`GET ${P}/triggers`)).notices).toMatchObject([{ enabled: false }]);
  receiver.answer = () => ({});
  await owner.call(`PATCH ${P}/notices/${notice.id}`, { enabled: true });
  expect(await owner.call(`POST ${P}/deliveries/${id}/resend`)).toMatchObject({ state: "delivered" });
});

test("retries and schedules survive a crash", async () => {
  let server = await startServer();
  const { stop, port, data } = server;
  onTestFinished(() => server.kill().then(stop));
  const { owner, receiver, P, notice, delivery } = await setUp(() => ({ status: 503 }), server.url);
  await owner.call(`POST ${P}/runs`);
  const { id } = await delivery(({ attempts }) => attempts.length > 0);
  await owner.call(`POST ${P}/schedules`, { cron: "* * * * * *" });
  await server.kill();

  const [before, killedAt] = [receiver.requests.length, Date.now()];
  receiver.answer = () => ({});
  server = await startServer({ port, data });
  const retry = await until(() => receiver.requests.slice(before).find(({ headers }) => headers["webhook-id"] === id));
  expect(verify(notice, retry).type).toBe("run.succeeded");
  const { attempts } = await delivery((each) => each.id === id && each.state === "delivered");
  expect([attempts[0].status, attempts.at(-1).status]).toEqual([503, 200]);
  await until(async () => (await owner.call(`GET ${P}/runs`)).items.some(({ createdAt }) => createdAt > killedAt));
});

import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { parseJson } from "../../worker/fields/values.ts";
import { client, cookiesOf, PASSWORD } from "../support/client.ts";
import { startServer } from "../support/server.ts";
import { startStandIn } from "../support/stand-in.ts";
import { post } from "../support/webhooks.ts";

const fixtures = join(import.meta.dirname, "../fixtures");

test.for(readdirSync(fixtures).filter((name) => name.startsWith("storage-")))("%s opens whole", async (name) => {
  const data = mkdtempSync(join(tmpdir(), "sluice-"));
  onTestFinished(() => rmSync(data, { recursive: true, force: true, maxRetries: 5 }));
  execFileSync("tar", ["-xzf", join(fixtures, name), "-C", data]);
  const { email, workspace, key, webhook, paused, replies } = parseJson(readFileSync(join(data, "known.json"), "utf8"));
  const { url, kill } = await startServer({ data });
  onTestFinished(kill);

  const signedIn = await client({ url }).send("POST /api/auth/sign-in/email", { email, password: PASSWORD });
  const owner = client({ url, workspace, headers: { cookie: cookiesOf(signedIn) } });
  for (const [route, reply] of Object.entries(replies))
    expect(await owner.call(`GET ${route}`), route).toMatchObject(reply);

  const delivered = await post(
    { ...webhook, url: url + new URL(webhook.url).pathname },
    { rows: [{ id: 9, text: "New", stars: 5 }] },
  );
  expect((await owner.wait((await delivered.json()).id)).rows.out).toBe(1);

  const standIn = await startStandIn();
  onTestFinished(standIn.stop);
  await owner.call("PUT W/models/main", standIn.endpoint());
  const keyed = client({ url, workspace, headers: { Authorization: `Bearer ${key}` } });
  await keyed.call(`POST W/runs/${paused}/resume`, {});
  expect((await keyed.wait(paused)).status).toBe("succeeded");
  expect((await keyed.rows(paused, "out")).map(({ reply }) => reply)).toEqual([
    "echo: 结实",
    "echo: Flimsy",
    "echo: 结实",
  ]);
});

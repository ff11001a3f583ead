import { execFile } from "node:child_process";
import { afterAll, expect, test } from "vitest";
import { startCloudflare } from "./cloudflare.ts";

const { account, env, stop } = await startCloudflare();
afterAll(stop);

/** The script's own only request is for the deployed service's health, which this answers in its place. */
const HEALTHY = "data:text/javascript,globalThis.fetch = async () => new Response()";

const node = (...args) =>
  new Promise((resolve) => {
    execFile(
      process.execPath,
      ["--import", HEALTHY, ...args],
      { env: { ...process.env, ...env } },
      (error, stdout, stderr) => resolve({ status: error?.code ?? 0, output: stdout + stderr }),
    );
  });

test("a first deployment makes the resources, then the tables, then the secrets", async () => {
  const { status, output } = await node("cli/deploy.ts");
  expect(status, output).toBe(0);
  expect(output).toContain("Sluice is at https://sluice.example.workers.dev");
  expect(account.made.slice(0, 3).toSorted()).toEqual(["bucket", "database", "namespace"]);
  expect([...new Set(account.made.slice(3))]).toEqual(["worker", "migration", "secrets"]);
  const secret = expect.stringMatching(/^[\da-f]{64}$/);
  expect(account.secrets).toEqual({
    AUTH_SECRET: secret,
    ENCRYPTION_KEY: secret,
    PUBLIC_ORIGIN: "https://sluice.example.workers.dev",
  });
  expect(output).not.toContain(account.secrets.ENCRYPTION_KEY);
  expect(account.bindings.map(({ name }) => name)).not.toContain("LOCAL");
});

test("a later one keeps the secrets and resources, and can move to a domain", async () => {
  const [secrets, before] = [{ ...account.secrets }, account.made.length];
  const { status, output } = await node("cli/deploy.ts", "--domain", "sluice.example.com");
  expect(status, output).toBe(0);
  expect(account.made.slice(before)).toEqual(["worker", "secrets"]);
  expect(account.secrets).toEqual({ ...secrets, PUBLIC_ORIGIN: "https://sluice.example.com" });
});

test("it changes nothing if it cannot tell which secrets are set", async () => {
  const before = account.made.length;
  account.failing = "GET /workers/scripts/sluice/secrets";
  expect((await node("cli/deploy.ts")).status).toBe(1);
  expect(account.made).toHaveLength(before);
});

test("the operator prints a recovery link for the deployed service", async () => {
  account.db.exec(
    "insert into users (id, name, email, createdAt, updatedAt) values ('user', 'Owner', 'owner@example.com', 0, 0)",
  );
  const { output } = await node(
    "cli/main.ts",
    "reset-password",
    "owner@example.com",
    "--deployed",
    "https://sluice.example.com",
  );
  expect(output).toContain("https://sluice.example.com/reset?token=");
  expect(account.db.prepare("select value from verifications").get().value).toBe("user");
});

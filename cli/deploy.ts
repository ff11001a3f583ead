import { randomBytes } from "node:crypto";
import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Command } from "commander";
import { build } from "./build.ts";
import { Failure } from "./failure.ts";
import { built } from "./paths.ts";
import { wrangler } from "./tools.ts";

/** The names of the Worker's secrets, or nothing if it has never been deployed. */
async function secretsSet(): Promise<string[] | undefined> {
  try {
    const secrets: { name: string }[] = JSON.parse(await wrangler(["secret", "list"]));
    return secrets.map(({ name }) => name);
  } catch (error) {
    // Any other fault must stop here: new secrets would make every stored provider key unreadable.
    if (error instanceof Failure && /Worker "[^"]+" not found/.test(error.message)) return undefined;
    throw error;
  }
}

/** Uploads the Worker. wrangler creates its database, bucket and namespace if need be. Gives its address. */
async function upload(domain?: string): Promise<string | undefined> {
  const record = join(built, "deployed.jsonl");
  rmSync(record, { force: true });
  await wrangler(["deploy", ...(domain ? ["--domain", domain] : [])], {
    shown: true,
    env: { WRANGLER_OUTPUT_FILE_PATH: record },
  });
  const entries: { targets?: string[] }[] = readFileSync(record, "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  return domain
    ? `https://${domain}`
    : entries.flatMap(({ targets = [] }) => targets).find((target) => target.startsWith("https://"));
}

const migrate = () => wrangler(["d1", "migrations", "apply", "DB", "--remote"]).then(console.log);

async function awaitHealth(origin: string): Promise<void> {
  let answer = "";
  for (let tries = 0; tries < 60; tries++) {
    const response = await fetch(`${origin}/api/health`).catch(() => undefined);
    if (response?.ok) return;
    answer = (await response?.text()) ?? "no answer";
    await sleep(3000);
  }
  throw new Failure(`The Worker is deployed, but ${origin}/api/health gives: ${answer.slice(0, 500)}`);
}

async function deploy(domain?: string): Promise<void> {
  await wrangler(["whoami", "--json"]).catch(() => {
    throw new Failure("Log in with `npm run wrangler login`, or set CLOUDFLARE_API_TOKEN.");
  });
  await build({ web: true });
  const present = await secretsSet();
  // New code must find its tables. At the first upload there is no database yet, and with no secrets nothing is served.
  if (present) await migrate();
  const origin = await upload(domain);
  if (!present) await migrate();

  const missing = ["AUTH_SECRET", "ENCRYPTION_KEY"].filter((name) => !present?.includes(name));
  const secrets = Object.fromEntries(missing.map((name) => [name, randomBytes(32).toString("hex")]));
  if (domain || !present?.includes("PUBLIC_ORIGIN")) {
    if (!origin) throw new Failure("The Worker has no workers.dev address. Give it one of your own with --domain.");
    secrets.PUBLIC_ORIGIN = origin;
  }
  if (Object.keys(secrets).length > 0) await wrangler(["secret", "bulk"], { input: JSON.stringify(secrets) });
  if (origin) await awaitHealth(origin);
  console.log(secrets.PUBLIC_ORIGIN ? `Sluice is at ${secrets.PUBLIC_ORIGIN}` : "Sluice is up to date.");
}

/** Needs no account: bundles as an upload would, and profiles the Worker's start-up. */
async function check(): Promise<void> {
  await build({ web: true });
  const bundle = join(built, "worker.bundle");
  await wrangler(["deploy", "--dry-run", "--outfile", bundle], { shown: true });
  await wrangler(["check", "startup", "--worker", bundle, "--outfile", join(built, "startup.cpuprofile")], {
    shown: true,
  });
}

const { domain, dryRun } = new Command("npm run deploy --")
  .option("--domain <host>", "serve at a host name in one of the account's zones")
  .option("--dry-run", "check the bundle and its start-up, and upload nothing")
  .parse()
  .opts<{ domain?: string; dryRun?: boolean }>();

try {
  if (domain && URL.parse(`https://${domain}`)?.hostname !== domain)
    throw new Failure("--domain takes a host name, such as sluice.example.com.");
  await (dryRun ? check() : deploy(domain));
} catch (error) {
  console.error(error instanceof Failure ? error.message : error);
  process.exitCode = 1;
}

import { execFile } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";

export const root = join(import.meta.dirname, "..");
export const built = join(root, ".build");

/** Keeps wrangler off the network. */
export const offline = {
  WRANGLER_SEND_METRICS: "false",
  WRANGLER_SEND_ERROR_REPORTS: "false",
  CLOUDFLARE_CF_FETCH_ENABLED: "false",
  WRANGLER_HIDE_BANNER: "true",
  WRANGLER_NO_SKILLS_UPDATE_PROMPTS: "true",
};

async function tool(script: string, args: string[], cwd = root): Promise<void> {
  const options = { cwd, env: { ...process.env, ...offline, NODE_ENV: "production" }, maxBuffer: 2 ** 26 };
  await promisify(execFile)(process.execPath, [join(root, "node_modules", script), ...args], options);
}

function fingerprint(sources: string[]): string {
  const hash = createHash("sha256");
  const add = (path: string): void => {
    if (!existsSync(path)) return;
    if (!statSync(path).isDirectory()) return void hash.update(path.slice(root.length)).update(readFileSync(path));
    for (const name of readdirSync(path).toSorted()) if (!/^\.|^node_modules$/.test(name)) add(join(path, name));
  };
  for (const source of sources) add(join(root, source));
  return hash.digest("hex");
}

async function whenStale(name: string, sources: string[], make: () => Promise<void>): Promise<void> {
  const stamp = join(built, `${name}.stamp`);
  const wanted = fingerprint([...sources, "package-lock.json"]);
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === wanted) return;
  console.error(`Building the ${name}…`);
  rmSync(stamp, { force: true });
  await make();
  writeFileSync(stamp, wanted);
}

/** Builds the web app and the Worker into `.build`, each only if its sources have changed. */
export async function build(): Promise<void> {
  mkdirSync(join(built, "web"), { recursive: true });
  if (!process.env.SLUICE_SKIP_WEB && existsSync(join(root, "web"))) {
    await whenStale("web", ["web", "worker/fields", "worker/pipeline"], () =>
      tool("vite/bin/vite.js", ["build"], join(root, "web")),
    );
  }
  await whenStale("worker", ["worker", "skills", "drizzle", "wrangler.toml"], async () => {
    rmSync(join(built, "worker"), { recursive: true, force: true });
    await tool("wrangler/wrangler-dist/cli.js", ["deploy", "--dry-run", "--outdir", join(built, "worker")]);
    const { unstable_getMiniflareWorkerOptions } = await import("wrangler");
    const { workerOptions } = unstable_getMiniflareWorkerOptions(join(root, "wrangler.toml"));
    writeFileSync(join(built, "bindings.json"), JSON.stringify(workerOptions));
  });
}

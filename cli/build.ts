import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { built, isCheckout, root } from "./paths.ts";
import { tool, wrangler } from "./tools.ts";

/** With the parts of the Worker that the web app runs too. */
const WEB_SOURCES = [
  "web",
  "worker/fields",
  "worker/pipeline",
  "worker/auth/caller.ts",
  "worker/formats/limits.ts",
  "worker/models/contract.ts",
];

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

async function whenStale(name: string, sources: string[], make: () => Promise<unknown>): Promise<void> {
  const stamp = join(built, `${name}.stamp`);
  const wanted = fingerprint([...sources, "package-lock.json", "cli/bindings.ts"]);
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === wanted) return;
  console.error(`Building the ${name}…`);
  rmSync(stamp, { force: true });
  await make();
  writeFileSync(stamp, wanted);
}

async function buildWorker(): Promise<void> {
  rmSync(join(built, "worker"), { recursive: true, force: true });
  await wrangler(["deploy", "--dry-run", "--outdir", join(built, "worker")]);
  await tool("cli/bindings.ts", []);
}

/** Builds the web app and the Worker into `.build`, each only if its sources have changed. */
export async function build({ web = !process.env.SLUICE_SKIP_WEB } = {}): Promise<void> {
  if (!isCheckout) return;
  mkdirSync(join(built, "web"), { recursive: true });
  if (web) {
    await whenStale("web", WEB_SOURCES, () =>
      tool("node_modules/vite/bin/vite.js", ["build"], { cwd: join(root, "web") }),
    );
  }
  await whenStale("worker", ["worker", "skills", "drizzle", "wrangler.toml"], buildWorker);
}

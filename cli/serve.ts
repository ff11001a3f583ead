import { randomBytes } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { extname, join, resolve } from "node:path";
import { convertV4MiniflareOptions, Miniflare, type V4WorkerOptions } from "miniflare";
import { built, offline, root } from "./build.ts";

export interface ServeOptions {
  port: number;
  /** Holds all state, secrets included. */
  data: string;
  /** Opens the V8 inspector, for profiles and heap figures. */
  inspectorPort?: number;
}

const MODULE_TYPES = { ".js": "ESModule", ".wasm": "CompiledWasm", ".md": "Text", ".sql": "Text" } as const;

/** Settings that the Worker takes from the environment of the local server. */
const SETTINGS = ["DEBUG_LOG", "STORAGE_QUOTA_GB", "CONCURRENT_RUNS", "SIGN_UP"];

function secretsIn(data: string): Record<string, string> {
  const file = join(data, "secrets.json");
  const secret = () => `local-${randomBytes(32).toString("hex")}`;
  if (!existsSync(file))
    writeFileSync(file, JSON.stringify({ AUTH_SECRET: secret(), ENCRYPTION_KEY: secret() }), { mode: 0o600 });
  return JSON.parse(readFileSync(file, "utf8")) as Record<string, string>;
}

function workerModules() {
  const folder = join(built, "worker");
  const names = ["index.js", ...readdirSync(folder).filter((name) => name !== "index.js" && name !== "README.md")];
  return names.flatMap((name) => {
    const type = MODULE_TYPES[extname(name) as keyof typeof MODULE_TYPES];
    return type ? [{ type, path: join(folder, name) }] : [];
  });
}

/** Applies the migrations that D1 has not seen, and records them as wrangler does. */
async function migrateAccounts(server: Miniflare): Promise<void> {
  const db = await server.getD1Database("DB");
  await db.exec("CREATE TABLE IF NOT EXISTS d1_migrations (id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT UNIQUE)");
  const { results } = await db.prepare("SELECT name FROM d1_migrations").all<{ name: string }>();
  const folder = join(root, "drizzle/accounts");
  for (const name of readdirSync(folder).toSorted()) {
    if (!name.endsWith(".sql") || results.some((applied: { name: string }) => applied.name === name)) continue;
    const statements = readFileSync(join(folder, name), "utf8").split("--> statement-breakpoint");
    await db.batch([
      ...statements.map((sql) => db.prepare(sql)),
      db.prepare("INSERT INTO d1_migrations (name) VALUES (?)").bind(name),
    ]);
  }
}

/** Runs the built Worker on workerd, with every binding local, on loopback. */
export async function serve({
  port,
  data,
  inspectorPort,
}: ServeOptions): Promise<{ url: string; stop(): Promise<void> }> {
  Object.assign(process.env, offline);
  mkdirSync(data, { recursive: true, mode: 0o700 });
  const url = `http://127.0.0.1:${port}`;
  const worker = JSON.parse(readFileSync(join(built, "bindings.json"), "utf8")) as V4WorkerOptions;
  const settings = Object.fromEntries(
    SETTINGS.flatMap((name) => (process.env[name] ? [[name, process.env[name]]] : [])),
  );
  const server = new Miniflare(
    convertV4MiniflareOptions({
      host: "127.0.0.1",
      port,
      inspectorPort,
      cf: false,
      resourcePersistencePath: resolve(data, "state"),
      resourceTmpPath: resolve(data, "tmp"),
      handleStructuredLogs: ({ message }) => console.error(message),
      workers: [
        {
          ...worker,
          name: "sluice",
          modulesRoot: join(built, "worker"),
          modules: workerModules(),
          assets: { ...worker.assets, directory: join(built, "web") },
          bindings: { ...settings, ...secretsIn(data), PUBLIC_ORIGIN: url, LOCAL: "true" },
        },
      ],
    }),
  );
  await server.ready;
  await migrateAccounts(server);
  return { url, stop: () => server.dispose() };
}

import { once } from "node:events";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer, type AddressInfo } from "node:net";
import { extname, join, resolve } from "node:path";
import { convertV4MiniflareOptions, Miniflare, type V4WorkerOptions } from "miniflare";
import { lockFolder, originFile, secretsIn } from "./data-folder.ts";
import { Failure } from "./failure.ts";
import { speedUpLocalR2 } from "./local-r2.ts";
import { built, offline, root } from "./paths.ts";

export interface ServeOptions {
  /** 0 takes any free port. */
  port: number;
  /** Holds all state, secrets included. */
  data: string;
  /** Opens the V8 inspector, for profiles and heap figures. */
  inspectorPort?: number;
  /** Gets each line of the Worker's log. */
  log?(line: string): void;
  /** Changes the Worker's options before it starts. */
  adjust?(worker: V4WorkerOptions): V4WorkerOptions;
}

const MODULE_TYPES = { ".js": "ESModule", ".wasm": "CompiledWasm", ".md": "Text", ".sql": "Text" } as const;

/** Settings that the Worker takes from the environment of the local server. */
const SETTINGS = [
  "DEBUG_LOG",
  "STORAGE_QUOTA_GB",
  "CONCURRENT_RUNS",
  "SIGN_UP",
  "GITHUB_CLIENT_ID",
  "GITHUB_CLIENT_SECRET",
];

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
    await db.batch([
      db.prepare(readFileSync(join(folder, name), "utf8")),
      db.prepare("INSERT INTO d1_migrations (name) VALUES (?)").bind(name),
    ]);
  }
}

async function freePort(wanted: number): Promise<number> {
  const probe = createServer().listen(wanted, "127.0.0.1");
  await once(probe, "listening").catch(({ code }: NodeJS.ErrnoException) => {
    throw new Failure(
      `Port ${wanted} is ${code === "EADDRINUSE" ? "in use" : "not open to this user"}. Choose another with --port.`,
    );
  });
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), "close");
  return port;
}

/** Runs the built Worker on workerd, with every binding local, on loopback. */
export async function serve(options: ServeOptions): Promise<{ url: string; stop(): Promise<void> }> {
  const { data, inspectorPort, log = console.error, adjust = (worker) => worker } = options;
  Object.assign(process.env, offline);
  speedUpLocalR2();
  const lock = lockFolder(data);
  const port = await freePort(options.port);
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
      // workerd marks so the remarks on its own workings that need no action.
      handleStructuredLogs: ({ message }) => void (message.startsWith("NOSENTRY") || log(message)),
      workers: [
        adjust({
          ...worker,
          name: "sluice",
          modulesRoot: join(built, "worker"),
          modules: workerModules(),
          assets: { ...worker.assets, directory: join(built, "web") },
          bindings: { ...worker.bindings, ...settings, ...secretsIn(data), PUBLIC_ORIGIN: url, LOCAL: "true" },
        }),
      ],
    }),
  );
  const stop = () => server.dispose().finally(() => lock.close());
  try {
    await server.ready;
    await migrateAccounts(server);
  } catch (error) {
    await stop();
    throw error;
  }
  writeFileSync(originFile(data), url);
  return { url, stop };
}

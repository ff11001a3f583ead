import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";

export async function freePort() {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  return port;
}

/**
 * Starts the real server in a process group of its own. `kill` is SIGKILL and keeps the data, so that another
 * server can start on the same `port` and `data`. `stop` also removes a data folder that was made here.
 */
export async function startServer({ port, data, env = {}, args = [] } = {}) {
  port ??= await freePort();
  const folder = data ?? mkdtempSync(join(tmpdir(), "sluice-"));
  const main = join(import.meta.dirname, "../../cli/main.ts");
  const child = spawn(process.execPath, [main, "serve", "--port", String(port), "--data", folder, ...args], {
    detached: true,
    env: { ...process.env, DEBUG_LOG: "true", ...env },
    stdio: ["ignore", "pipe", "inherit"],
  });
  const exited = once(child, "exit");
  const end = () => {
    try {
      process.kill(-child.pid, "SIGKILL");
    } catch {
      // The group has ended already.
    }
  };
  process.once("exit", end);
  await Promise.race([
    once(child.stdout, "data"),
    exited.then(() => Promise.reject(new Error("The server did not start."))),
  ]);
  child.stdout.resume();
  const kill = async () => {
    end();
    process.off("exit", end);
    await exited;
  };
  const stop = async () => {
    await kill();
    if (!data) rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  };
  return { url: `http://127.0.0.1:${port}`, port, data: folder, pid: child.pid, kill, stop };
}

import { spawn } from "node:child_process";
import { createRequire } from "node:module";
import { constants } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

/**
 * Runs a script on the Node that the package brings, whatever Node this is, and ends as it does.
 * @param {URL} script
 */
export function runOnOwnNode(script) {
  const require = createRequire(import.meta.url);
  const manifest = require.resolve("node/package.json");
  const node = join(dirname(manifest), require(manifest).bin.node);
  const child = spawn(node, [fileURLToPath(script), ...process.argv.slice(2)], { stdio: "inherit" });
  for (const signal of /** @type {const} */ (["SIGINT", "SIGTERM", "SIGHUP"]))
    process.on(signal, () => child.kill(signal));
  child.on("exit", (status, signal) => process.exit(signal ? 128 + constants.signals[signal] : status));
  child.on("error", () => {
    console.error(`${node} is missing. Install Sluice again, and let npm run the install scripts of node and workerd.`);
    process.exit(1);
  });
}

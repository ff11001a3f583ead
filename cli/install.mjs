// Installs the locked packages unless they are in place. It runs before anything is installed, on Node 20.
import { execSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";

const root = new URL("..", import.meta.url);
const stamp = new URL("node_modules/.installed", root);
const wanted = createHash("sha256")
  .update(readFileSync(new URL("package-lock.json", root)))
  .digest("hex");

if (!existsSync(stamp) || readFileSync(stamp, "utf8") !== wanted) {
  console.error("Installing packages…");
  // Under `npm install --global`, npm hands its own target down to scripts.
  const inherited = Object.entries(process.env).filter(([name]) => !/^npm_config_(global|prefix|location)$/.test(name));
  execSync("npm ci --include=dev --no-audit --no-fund --loglevel=error", {
    cwd: root,
    env: Object.fromEntries(inherited),
    stdio: ["ignore", process.stderr, process.stderr],
  });
  writeFileSync(stamp, wanted);
}

// Installs the locked packages unless they are in place. It runs before anything is installed, on Node 20.
import { execSync } from "node:child_process";
import { isInstalled, markInstalled } from "./stamp.mjs";

if (!isInstalled()) {
  console.error("Installing packages…");
  // Under `npm install --global`, npm hands its own target down to scripts.
  const inherited = Object.entries(process.env).filter(([name]) => !/^npm_config_(global|prefix|location)$/.test(name));
  execSync("npm ci --include=dev --no-audit --no-fund --loglevel=error", {
    cwd: new URL("..", import.meta.url),
    env: Object.fromEntries(inherited),
    stdio: ["ignore", process.stderr, process.stderr],
  });
  markInstalled();
}

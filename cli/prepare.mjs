// npm runs this before it packs the checkout or installs from it, and also after installing the checkout's own packages.
import { existsSync } from "node:fs";
import { runOnOwnNode } from "./runtime.mjs";
import { markInstalled } from "./stamp.mjs";

const { env } = process;
const global = env.npm_config_global === "true" || env.npm_config_location === "global";

// npm hands `--global` down to the install that prepares a git URL, which then overwrites the one that asked for it.
if (global && env._PACOTE_NO_PREPARE_) {
  console.error(
    'npm cannot build a git URL during a global install. Use: npm install --global "$(npm pack --silent GIT_URL)"',
  );
  process.exit(1);
}

if (global || env.npm_config_local_prefix !== process.cwd() || env.npm_command === "pack") {
  await import("./install.mjs");
  runOnOwnNode(new URL("pack.ts", import.meta.url));
} else if (!env.npm_config_package_lock_only && existsSync("node_modules/wrangler")) markInstalled();

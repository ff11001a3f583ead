// npm runs this before it packs the checkout or installs from it, and also after installing the checkout's own packages.
import { runOnOwnNode } from "./runtime.mjs";

const { npm_command: command, npm_config_local_prefix: project, npm_config_global: global } = process.env;
const ownInstall = ["ci", "install", "uninstall"].includes(command ?? "") && project === process.cwd() && !global;

if (!ownInstall) {
  await import("./install.mjs");
  runOnOwnNode(new URL("pack.ts", import.meta.url));
}

import { createHash } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";

const stamp = new URL("../node_modules/.installed", import.meta.url);

const locked = () =>
  createHash("sha256")
    .update(readFileSync(new URL("../package-lock.json", import.meta.url)))
    .digest("hex");

/** Whether node_modules is what the lock file says. */
export const isInstalled = () => existsSync(stamp) && readFileSync(stamp, "utf8") === locked();

export const markInstalled = () => writeFileSync(stamp, locked());

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

export function launch() {
  const executablePath = process.env.PATH.split(delimiter)
    .flatMap((folder) => ["chromium", "chromium-browser"].map((name) => join(folder, name)))
    .find((path) => existsSync(path));
  if (!executablePath) throw new Error("The browser tests need `chromium` on PATH.");
  return chromium.launch({ executablePath });
}

export const cookiesFor = (account, url) =>
  (account?.cookie.split("; ") ?? []).map((pair) => {
    const [, name, value] = /^([^=]+)=(.*)$/.exec(pair);
    return { name, value, url };
  });

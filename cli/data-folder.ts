import { randomBytes } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { Failure } from "./failure.ts";

/** Takes a data folder for one server. The lock is SQLite's, which the system frees however the process ends. */
export function lockFolder(data: string): { close(): void } {
  mkdirSync(data, { recursive: true, mode: 0o700 });
  const lock = new DatabaseSync(join(data, "lock"), { timeout: 2000 });
  try {
    lock.exec("PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE");
  } catch {
    throw new Failure(`Another Sluice is using ${resolve(data)}. Wait for it, or stop it.`);
  }
  return lock;
}

/** Made once, at the first start. A deployed Worker refuses any that begins with `local-`. */
export function secretsIn(data: string): { AUTH_SECRET: string; ENCRYPTION_KEY: string } {
  const file = join(data, "secrets.json");
  if (!existsSync(file)) {
    const secret = () => `local-${randomBytes(32).toString("hex")}`;
    writeFileSync(`${file}.new`, JSON.stringify({ AUTH_SECRET: secret(), ENCRYPTION_KEY: secret() }), { mode: 0o600 });
    renameSync(`${file}.new`, file);
  }
  return JSON.parse(readFileSync(file, "utf8"));
}

/** Holds the address at which the folder was last served. */
export const originFile = (data: string): string => join(data, "origin");

import { createHash, randomBytes } from "node:crypto";
import { existsSync, globSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { originFile } from "./data-folder.ts";
import { Failure } from "./failure.ts";
import { isCheckout } from "./paths.ts";
import { wrangler } from "./tools.ts";

const LASTS_MS = 3_600_000;

/** Prints a link with which one account's password can be set, by storing the token that better-auth would have sent. */
export async function resetPassword(
  email: string,
  { data, deployed }: { data: string; deployed?: string },
): Promise<void> {
  const token = randomBytes(24).toString("hex");
  const identifier = createHash("sha256").update(`reset-password:${token}`).digest("base64url");
  const now = Date.now();
  // wrangler binds no parameters, so the address goes in as hex.
  const statement = `insert into verifications (id, identifier, value, createdAt, updatedAt, expiresAt)
    select '${identifier}', '${identifier}', id, ${now}, ${now}, ${now + LASTS_MS} from users
    where email = cast(x'${Buffer.from(email.trim().toLowerCase()).toString("hex")}' as text) returning value`;
  const rows = deployed ? await inDeployed(statement) : inFolder(data, statement);
  if (rows.length === 0) throw new Failure(`No account has the address ${email}.`);
  console.error("This link works once, within an hour:");
  console.log(new URL(`/reset?token=${token}`, deployed ?? readFileSync(originFile(data), "utf8")).href);
}

async function inDeployed(statement: string): Promise<unknown[]> {
  if (!isCheckout) throw new Failure("Run this in the checkout from which the service was deployed.");
  return JSON.parse(await wrangler(["d1", "execute", "DB", "--remote", "--json", "--command", statement]))[0].results;
}

function inFolder(data: string, statement: string): unknown[] {
  const folder = resolve(data, "state/d1");
  const file =
    existsSync(folder) && globSync("*/*.sqlite", { cwd: folder }).find((name) => !name.endsWith("metadata.sqlite"));
  if (!file) throw new Failure(`${resolve(data)} holds no accounts. Name the server's folder with --data.`);
  using db = new DatabaseSync(join(folder, file), { timeout: 5000 });
  return db.prepare(statement).all();
}

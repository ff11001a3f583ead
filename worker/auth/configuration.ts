import { Refusal } from "../pipeline/refusal.ts";

/** Begins the secrets that the local server makes, which lie unprotected in its data folder. */
const DEVELOPMENT_PREFIX = "local-";

const LOOPBACK = ["127.0.0.1", "localhost", "[::1]"];

function* faultsOf(env: Partial<Env>): Generator<string> {
  for (const name of ["AUTH_SECRET", "ENCRYPTION_KEY"] as const) {
    const secret = env[name];
    if (!secret) yield `${name} is not set.`;
    else if (secret.length < 32 || new Set(secret).size < 10) yield `${name} must be at least 32 random characters.`;
    else if (!env.LOCAL && secret.startsWith(DEVELOPMENT_PREFIX)) yield `${name} is a development secret.`;
  }

  const url = URL.parse(env.PUBLIC_ORIGIN ?? "");
  if (!url || url.origin !== env.PUBLIC_ORIGIN)
    yield "PUBLIC_ORIGIN must be an origin, such as https://sluice.example.com.";
  else if (env.LOCAL && !LOOPBACK.includes(url.hostname)) yield "LOCAL is only for a server on loopback.";
  else if (!env.LOCAL && url.protocol !== "https:") yield "PUBLIC_ORIGIN must use https.";

  if (env.STORAGE_QUOTA_GB && !(Number(env.STORAGE_QUOTA_GB) > 0)) yield "STORAGE_QUOTA_GB must be a number above 0.";
  if (env.CONCURRENT_RUNS && !/^[1-9]\d*$/.test(env.CONCURRENT_RUNS))
    yield "CONCURRENT_RUNS must be a whole number above 0.";
  if (env.SIGN_UP && !["open", "closed"].includes(env.SIGN_UP)) yield "SIGN_UP must be open or closed.";
  if (!env.GITHUB_CLIENT_ID !== !env.GITHUB_CLIENT_SECRET)
    yield "GITHUB_CLIENT_ID and GITHUB_CLIENT_SECRET go together.";
  if (env.EMAIL_FROM && !env.EMAIL) yield "EMAIL_FROM needs the EMAIL binding.";
}

const sound = new WeakSet<object>();

/** Refuses with 503 to serve under settings that are missing or unsafe. It names them, never their values. */
export function checkConfiguration(env: Env): void {
  if (sound.has(env)) return;
  const faults = [...faultsOf(env)];
  if (faults.length > 0) throw new Refusal(503, "misconfigured", `Sluice is not set up to serve. ${faults.join(" ")}`);
  sound.add(env);
}

/** Refuses with 503 until the accounts database has its tables, which it gets just after the Worker first starts. */
export async function checkAccounts(env: Env): Promise<void> {
  try {
    await env.DB.prepare("select 1 from users limit 1").run();
  } catch {
    throw new Refusal(
      503,
      "not_ready",
      "The accounts database cannot be read. Its migrations may not have been applied yet.",
    );
  }
}

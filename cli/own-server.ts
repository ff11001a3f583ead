import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Api } from "./api.ts";
import { build } from "./build.ts";
import { secretsIn } from "./data-folder.ts";
import { serve } from "./serve.ts";

export interface Session extends AsyncDisposable {
  api: Api;
}

function scratchFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), "sluice-"));
  process.once("exit", () => rmSync(folder, { recursive: true, force: true, maxRetries: 3 }));
  return folder;
}

async function signIn(url: string, password: string): Promise<Api> {
  const body = JSON.stringify({ name: "Command line", email: "cli@example.com", password });
  const attempt = (route: string) => fetch(`${url}/api/auth/${route}/email`, { method: "POST", body });
  const signedUp = await attempt("sign-up");
  const { headers } = signedUp.ok ? signedUp : await attempt("sign-in");
  return Api.enter(url, {
    cookie: headers
      .getSetCookie()
      .map((line) => line.split(";")[0])
      .join("; "),
  });
}

/** A server for one command. Of what an earlier command left in `data`, only the cached model replies are kept. */
export async function startOwnServer(data = scratchFolder()): Promise<Session> {
  await build({ web: false });
  const { url, stop } = await serve({
    port: 0,
    data,
    log: (line) => process.env.DEBUG_LOG && console.error(line),
    adjust: (worker) => ({
      ...worker,
      bindings: { ...worker.bindings, SIGN_UP: "open", STORAGE_QUOTA_GB: "Infinity" },
    }),
  });
  const api = await signIn(url, secretsIn(data).AUTH_SECRET);
  for (const { id } of (await api.call("GET W/pipelines", {})).items)
    await api.call("DELETE W/pipelines/:pipeline", { pipeline: id });
  return { api, [Symbol.asyncDispose]: stop };
}

import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Api } from "./api.ts";
import { build } from "./build.ts";
import { secretsIn } from "./data-folder.ts";
import { serve } from "./serve.ts";

/** Also after Ctrl-C, on which miniflare ends the process. */
const removeAtExit = (path: string) =>
  process.once("exit", () => rmSync(path, { recursive: true, force: true, maxRetries: 3 }));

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

/** Leaves only the cached model replies: no keys, and no run that would go on at the next start. */
async function clear(api: Api): Promise<void> {
  for (const { id } of (await api.call("GET W/pipelines", {})).items)
    await api.call("DELETE W/pipelines/:pipeline", { pipeline: id });
  for (const { name } of (await api.call("GET W/datasets", {})).items)
    await api.call("DELETE W/datasets/:name", { name });
  for (const { name } of (await api.call("GET W/models", {})).items) await api.call("DELETE W/models/:name", { name });
}

/** A server for one command, with one workspace and no limits but the run's budget. */
export async function startOwnServer(undo: AsyncDisposableStack, data?: string): Promise<Api> {
  await build({ web: false });
  const folder = data ?? mkdtempSync(join(tmpdir(), "sluice-"));
  const { url, stop } = await serve({
    port: 0,
    data: folder,
    log: (line) => process.env.DEBUG_LOG && console.error(line),
    adjust: (worker) => ({ ...worker, bindings: { ...worker.bindings, SIGN_UP: "open", STORAGE_QUOTA_GB: "1000000" } }),
  });
  undo.defer(stop);
  removeAtExit(data ? join(data, "state/r2") : folder);
  const api = await signIn(url, secretsIn(folder).AUTH_SECRET);
  await Promise.all([clear(api), api.call("PUT W/usage/cap", { cap: 1e9 })]);
  if (data) undo.defer(() => clear(api));
  return api;
}

import { atMost } from "../../formats/bytes.ts";
import { tooLarge, type Chunks } from "../../formats/contract.ts";
import { describeSize, GIB } from "../../formats/limits.ts";
import type { Settings } from "../../formats/settings.ts";
import { workspaceOf } from "../../objects/stubs.ts";
import type { Dataset } from "../../objects/workspace/datasets.ts";
import type { Author } from "../../pipeline/protocol.ts";
import { Refusal } from "../../pipeline/refusal.ts";
import { assertNotBlank, type DatasetFile } from "./dataset-file.ts";
import { ingest, type Incoming } from "./ingest.ts";
import { failed, follow } from "./redirects.ts";
import { chunksOf } from "./spool.ts";

const TIMEOUT_MS = 20 * 60_000;
const HEADERS_TIMEOUT_MS = 30_000;
/** What is read within one request. An import reads more. */
const MAX_FETCH_BYTES = GIB;

async function send(url: URL): Promise<Response> {
  const slow = new AbortController();
  const timer = setTimeout(() => slow.abort(), HEADERS_TIMEOUT_MS);
  try {
    const signal = AbortSignal.any([slow.signal, AbortSignal.timeout(TIMEOUT_MS)]);
    return await fetch(url, { redirect: "manual", signal, headers: { "User-Agent": "Sluice" } });
  } catch {
    throw failed(`${url.host} ${slow.signal.aborted ? "did not answer in time" : "could not be reached"}.`);
  } finally {
    clearTimeout(timer);
  }
}

function nameIn({ pathname, hostname }: URL): string {
  const last = pathname.split("/").findLast(Boolean) ?? hostname;
  return (new URLSearchParams(`name=${last.replace(/[+&]/g, encodeURIComponent)}`).get("name") ?? last).slice(-255);
}

export interface UrlFile {
  url: string;
  name?: string;
  settings: Settings;
}

export async function openUrl(env: Env, given: UrlFile): Promise<{ file: Incoming; body: Chunks }> {
  const { url, response } = await follow(given.url, Boolean(env.LOCAL), send);
  const { headers } = response;
  const offered = /filename="?([^";]+)/.exec(headers.get("Content-Disposition") ?? "")?.[1]?.slice(-255);
  const names = [offered, nameIn(new URL(given.url)), nameIn(url)];
  const name = given.name ?? names.find((text) => /\.[a-z]\w+$/i.test(text ?? "")) ?? nameIn(url);
  const mediaType = headers.get("Content-Type") ?? undefined;
  if (
    mediaType?.startsWith("text/html") &&
    /\.(csv|tsv|jsonl?|parquet|xlsx|pdf|gz)$/i.test(name) &&
    !given.settings.format
  ) {
    await response.body?.cancel();
    throw new Refusal(
      422,
      "bad_url",
      `The URL gives a web page, not ${name} itself. Use the link to the raw file, or set \`format\`.`,
    );
  }
  async function* body() {
    try {
      yield* chunksOf(response.body);
    } catch {
      throw failed(`The download from ${url.host} broke off.`);
    } finally {
      await response.body?.cancel().catch(() => {});
    }
  }
  return { file: { ...given, name, mediaType, size: Number(headers.get("Content-Length")) }, body: body() };
}

export async function ingestUrl(env: Env, workspace: string, given: UrlFile): Promise<DatasetFile> {
  const { file, body } = await openUrl(env, given);
  const message = `It is larger than ${describeSize(MAX_FETCH_BYTES)}. Start an import of the URL instead.`;
  if ((file.size ?? 0) > MAX_FETCH_BYTES) throw tooLarge(`${file.name}: ${message}`);
  return ingest(env, workspace, file, atMost(body, MAX_FETCH_BYTES, message));
}

/** Fetches anew each of a dataset's files that came from a URL, as one new version. With none, it changes nothing. */
export async function refreshDataset(env: Env, workspace: string, name: string, author?: Author): Promise<Dataset> {
  const { datasets } = workspaceOf(env, workspace);
  const add = [];
  for (const { id, url, name: filename, format, settings } of await datasets.files(name)) {
    if (!url) continue;
    const file = await ingestUrl(env, workspace, { url, name: filename, settings: { ...settings, format } });
    add.push({ ...assertNotBlank(file), settings, replaces: id });
  }
  return add.length > 0 ? datasets.commit(name, { add, change: "Fetched anew", author }) : datasets.get(name);
}

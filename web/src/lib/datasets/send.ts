import { MIB } from "#worker/formats/limits.ts";
import type { Settings } from "#worker/formats/settings.ts";
import { api, ApiError, readReply, unreachable, urlOf, type Reply } from "../api/client.ts";

export interface Destination {
  workspace: string;
  name: string;
  add: boolean;
  settings: Settings;
}

export interface Watcher {
  signal: AbortSignal;
  /** `share` is from 0 to 1, where it is known. */
  report: (stage: "Uploading" | "Reading", share?: number) => void;
}

type Import = Reply<"GET W/imports/:import">;

/** A larger file goes in parts, each of which can be sent again. */
const MOST_AT_ONCE = 32 * MIB;
const LANES = 3;

const wait = (milliseconds: number) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** `fetch` cannot tell how much of a body has been sent. */
function sendBytes<T>(
  method: string,
  url: string,
  body: Blob,
  signal: AbortSignal,
  onsent: (bytes: number) => void,
): Promise<T> {
  return new Promise<XMLHttpRequest>((resolve, reject) => {
    signal.throwIfAborted();
    const call = new XMLHttpRequest();
    call.open(method, url);
    call.upload.onprogress = ({ loaded }) => onsent(loaded);
    call.onload = () => resolve(call);
    call.onerror = () => reject(unreachable());
    call.onabort = () => reject(signal.reason);
    signal.addEventListener("abort", () => call.abort());
    call.send(body);
  }).then(({ status, responseText }) => readReply<T>(status, responseText));
}

/** Tries again, for about half a minute, while the service cannot be reached. */
async function persist<T>(work: () => Promise<T>, pause = 1000): Promise<T> {
  try {
    return await work();
  } catch (error) {
    if (pause > 16_000 || !(error instanceof ApiError) || (error.status > 0 && error.status < 500)) throw error;
    await wait(pause);
    return persist(work, pause * 2);
  }
}

async function sendParts(
  at: { workspace: string; import: string },
  { parts, partSize }: Import,
  file: File,
  { signal, report }: Watcher,
) {
  const sent = Array.from({ length: parts }, () => 0);
  const waiting = sent.keys();
  async function lane() {
    for (const index of waiting) {
      const url = urlOf("PUT W/imports/:import/parts/:part", { ...at, part: index + 1 });
      const onsent = (bytes: number) => {
        sent[index] = bytes;
        report("Uploading", sent.reduce((a, b) => a + b) / file.size);
      };
      await persist(() => sendBytes("PUT", url, file.slice(index * partSize, (index + 1) * partSize), signal, onsent));
    }
  }
  await Promise.all(Array.from({ length: LANES }, lane));
  await api("POST W/imports/:import/complete", at, signal);
}

async function runImport(
  { settings, ...to }: Destination,
  filename: string,
  source: File | string,
  watcher: Watcher,
): Promise<string[]> {
  const what = typeof source === "string" ? { url: source } : { filename, size: source.size };
  let job = await api("POST W/datasets/:name/imports", { ...to, ...settings, ...what });
  const at = { workspace: to.workspace, import: job.id };
  try {
    if (typeof source !== "string") await sendParts(at, job, source, watcher);
    while (job.status === "reading" || job.status === "uploading") {
      watcher.report("Reading", job.progress || undefined);
      await wait(300);
      job = await persist(() => api("GET W/imports/:import", at, watcher.signal));
    }
  } catch (error) {
    // The first failure is the one to show.
    await Promise.allSettled([api("DELETE W/imports/:import", at)]);
    throw error;
  }
  if (job.status !== "succeeded")
    throw new ApiError(422, job.error ?? { code: "cancelled", message: "The import was cancelled." });
  return job.notes;
}

/** Reads a file, or the one at a URL, into a dataset. Gives the choices that were made in reading it. */
export async function send(
  to: Destination,
  filename: string,
  source: File | string,
  watcher: Watcher,
): Promise<string[]> {
  if (typeof source === "string" || source.size > MOST_AT_ONCE) return runImport(to, filename, source, watcher);
  const input = { workspace: to.workspace, name: to.name, filename, ...to.settings };
  const url = urlOf(to.add ? "POST W/datasets/:name/files" : "PUT W/datasets/:name", input);
  const onsent = (bytes: number) =>
    bytes < source.size ? watcher.report("Uploading", bytes / source.size) : watcher.report("Reading");
  const { notes, failed } = await sendBytes<Reply<"PUT W/datasets/:name">>(
    to.add ? "POST" : "PUT",
    url,
    source,
    watcher.signal,
    onsent,
  );
  return [...failed.map(({ name, message }) => `Left out \`${name}\`: ${message}`), ...notes];
}

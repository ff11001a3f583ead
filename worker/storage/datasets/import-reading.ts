import { atMost } from "../../formats/bytes.ts";
import type { Chunks, Source } from "../../formats/contract.ts";
import { MIB } from "../../formats/limits.ts";
import { formats, overLimit } from "../../formats/readers.ts";
import type { Remote } from "../../objects/parts.ts";
import { workspaceOf } from "../../objects/stubs.ts";
import type { WorkspaceParts } from "../../objects/workspace.ts";
import { Refusal } from "../../pipeline/refusal.ts";
import { Bucket } from "../bucket.ts";
import { Draft } from "./draft.ts";
import { folderOf } from "./import-job.ts";
import { admitFile, blame, readFile } from "./ingest.ts";
import { partsSource, storeParts } from "./spool.ts";
import { openUrl } from "./url.ts";

const BATCHES_A_STEP = 64;
const BATCHES_A_REPORT = 32;
const REPORT_BYTES = 16 * MIB;

/**
 * The work of an import's steps. One reader stays open from step to step. After a crash a new one reads from the
 * start, which works for every format, gzip included, and stores only the shards that are still missing.
 */
export class ImportReading {
  readonly #env: Env;
  readonly #workspace: string;
  readonly #id: string;
  readonly #parts: Remote<WorkspaceParts>;
  #open: { draft: Draft; batches: AsyncGenerator<number, void> } | undefined;

  constructor(env: Env, workspace: string, id: string) {
    this.#env = env;
    this.#workspace = workspace;
    this.#id = id;
    this.#parts = workspaceOf(env, workspace);
  }

  /** Stores a URL's file as parts, so that it cannot change between two readings. */
  async download(): Promise<0> {
    const { imports, quotas } = this.#parts;
    const { id, url, filename, settings } = await imports.get(this.#id);
    if (!url) return 0;
    const { file, body } = await openUrl(this.#env, { url, settings, name: filename || undefined });
    const format = admitFile(file);
    await imports.report(id, { filename: file.name, settings: { ...settings, format } });
    async function* watched(): Chunks {
      let [size, reported] = [0, 0];
      for await (const chunk of atMost(body, formats[format].maxBytes, `${file.name}: ${overLimit(format)}`)) {
        yield chunk;
        if ((size += chunk.length) < reported + REPORT_BYTES) continue;
        await quotas.assertRoom(size - reported);
        if (!(await imports.report(id, { size }))) throw new Refusal(409, "cancelled", "The import was cancelled.");
        reported = size;
      }
    }
    const { size, partSize } = await storeParts(new Bucket(this.#env, this.#workspace), folderOf(id), watched());
    await imports.report(id, { size, partSize });
    return 0;
  }

  /** Reads a stretch. Gives the number of shards that are stored, or null once the import has ended. */
  async advance(stored: number): Promise<number | null> {
    if (!this.#open) {
      const draft = new Draft(this.#env, this.#workspace, (await this.#parts.imports.get(this.#id)).file, stored);
      this.#open = { draft, batches: this.#read(draft) };
    }
    const { draft, batches } = this.#open;
    for (let count = 1; count <= BATCHES_A_STEP; count++) {
      const { done, value: progress } = await batches.next();
      if (done) return null;
      if (
        count % BATCHES_A_REPORT > 0 ||
        (await this.#parts.imports.report(this.#id, { progress, rows: draft.writer.rows }))
      )
        continue;
      await this.close();
      return null;
    }
    return Math.max(stored, await draft.writer.settle());
  }

  async close(): Promise<void> {
    const open = this.#open;
    this.#open = undefined;
    await open?.batches.return();
    await open?.draft.writer.abandon();
  }

  /** Gives the share that is read after each batch, and commits after the last. */
  async *#read(draft: Draft): AsyncGenerator<number, void> {
    const { id, status, filename: name, settings, size, partSize, url } = await this.#parts.imports.get(this.#id);
    if (status !== "reading") return;
    const format = admitFile({ name, settings });
    const parts = partsSource(draft.bucket, { folder: folderOf(id), size, partSize });
    let seen = 0;
    const counted = (bytes: Uint8Array) => ((seen += bytes.length), bytes);
    const source: Source = {
      size,
      slice: async (start, end) => counted(await parts.slice(start, end)),
      async *chunks() {
        for await (const chunk of parts.chunks()) yield counted(chunk);
      },
    };
    const { batches, about } = readFile(draft, { name, settings, url }, source);
    try {
      for await (const batch of batches) {
        await draft.add(batch);
        yield Math.min(0.99, seen / (Math.max(size, 1) * (formats[format].passes ?? 1)));
      }
    } catch (error) {
      throw blame(name, error);
    }
    await this.#parts.imports.succeed(id, await draft.finish(about(size)));
  }
}

import { createHash } from "node:crypto";
import type { FileRef, Row } from "../../fields/values.ts";
import { streamOf } from "../../formats/bytes.ts";
import type { Batch, Source } from "../../formats/contract.ts";
import { filesIn, replaceFiles } from "../../formats/file-refs.ts";
import { MIB } from "../../formats/limits.ts";
import { rowsOf } from "../../formats/lines.ts";
import { workspaceOf } from "../../objects/stubs.ts";
import { Bucket, isFileKey } from "../bucket.ts";
import { newId } from "../ids.ts";
import { ownerOf, type DatasetFile } from "./dataset-file.ts";
import { ShardWriter } from "./shard-writer.ts";

/** The quota is asked again each time this much more has been stored. */
const ASK_EVERY = 32 * MIB;

export type About = Pick<DatasetFile, "name"> & Partial<Omit<DatasetFile, "id" | "rows" | "bytes" | "shards">>;

/** A dataset's file while it is written. No dataset sees it until it is committed, and one that never is gets swept. */
export class Draft {
  readonly id: string;
  readonly bucket: Bucket;
  readonly writer: ShardWriter;
  readonly #assertRoom: (bytes: number) => Promise<void>;
  readonly #held = new Set<string>();
  #unasked = 0;

  /** `id` and `stored` go on from an earlier attempt. */
  constructor(env: Env, workspace: string, id: string, stored = 0) {
    this.id = id;
    this.bucket = new Bucket(env, workspace);
    this.#assertRoom = (bytes) => workspaceOf(env, workspace).quotas.assertRoom(bytes);
    this.writer = new ShardWriter(this.bucket, ownerOf(id), { stored, admit: (bytes) => this.#admit(bytes) });
  }

  /** Has `fill` write a new file, and leaves nothing behind if that fails. */
  static async write(env: Env, workspace: string, fill: (draft: Draft) => Promise<About>): Promise<DatasetFile> {
    const draft = new Draft(env, workspace, newId("file"));
    await workspaceOf(env, workspace).datasets.reserve(draft.id);
    try {
      return await draft.finish(await fill(draft));
    } catch (error) {
      await draft.writer.abandon();
      await draft.bucket.deleteBelow(`${ownerOf(draft.id)}/`);
      throw error;
    }
  }

  async add(batch: Batch): Promise<void> {
    const { lines, columns } = batch;
    const hasFiles = lines ? lines.text.includes('$file"') : !columns;
    await this.writer.add(
      hasFiles ? { columns, rows: await this.#adopt(lines ? rowsOf(lines.bytes) : batch.rows) } : batch,
    );
  }

  /** Reads the source twice, for its hash and then to store it, so that it is never held whole. */
  async keep(source: Source, name: string, type: string): Promise<FileRef> {
    const hash = createHash("sha256");
    for await (const chunk of source.chunks()) hash.update(chunk);
    const $file = this.#keyOf(hash.digest("hex"));
    // R2 takes one write a second to a key, and equal files share theirs.
    if (this.#held.has($file)) return { $file, name, type, size: source.size };
    await this.#admit(source.size);
    const { readable, writable } = new FixedLengthStream(source.size);
    await Promise.all([this.bucket.put($file, readable), streamOf(source.chunks()).pipeTo(writable)]);
    this.#held.add($file);
    return { $file, name, type, size: source.size };
  }

  async finish({ fields, ...about }: About): Promise<DatasetFile> {
    const manifest = await this.writer.finish(this.id, fields);
    await this.#assertRoom(this.#unasked);
    return { size: manifest.bytes, settings: {}, notes: [], addedAt: Date.now(), ...about, ...manifest };
  }

  #keyOf(hash: string): string {
    return `${ownerOf(this.id)}/files/${hash}`;
  }

  async #admit(bytes: number): Promise<void> {
    if ((this.#unasked += bytes) < ASK_EVERY) return;
    await this.#assertRoom(this.#unasked);
    this.#unasked = 0;
  }

  /** Copies the files that the rows refer to, so that they outlive the run or dataset that they came from. */
  async #adopt(rows: Row[]): Promise<Row[]> {
    const own = (key: string) => this.#keyOf(key.slice(-64));
    let found = false;
    for (const row of rows) {
      for (const { $file } of filesIn(row)) {
        if (!isFileKey($file) || $file === own($file)) continue;
        const object = this.#held.has(own($file)) ? undefined : await this.bucket.open($file);
        if (object) {
          await this.#admit(object.size);
          await this.bucket.put(own($file), object.body);
          this.#held.add(own($file));
        }
        found = true;
      }
    }
    if (!found) return rows;
    return rows.map((row) =>
      replaceFiles(row, (file) => (this.#held.has(own(file.$file)) ? { ...file, $file: own(file.$file) } : file)),
    );
  }
}

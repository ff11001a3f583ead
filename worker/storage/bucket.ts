import type { FileRef } from "../fields/values.ts";
import type { Files } from "../pipeline/operator.ts";
import { sha256 } from "./ids.ts";

const FILE_KEY = /^[a-z]+\/[\w-]+\/files\/[\da-f]{64}$/;

/**
 * One workspace's part of R2. Keys are relative to its prefix, so none can name another workspace's object.
 * Each begins with its owner, such as `datasets/<id>` or `runs/<id>`, and is deleted with it.
 */
export class Bucket {
  readonly r2: R2Bucket;
  readonly prefix: string;

  constructor(env: Env, workspace: string) {
    this.r2 = env.BUCKET;
    this.prefix = `workspaces/${workspace}/`;
  }

  /** A stream must be of a known length. */
  async put(key: string, body: Uint8Array | string | ReadableStream): Promise<void> {
    await this.r2.put(this.prefix + key, body);
  }

  open(key: string, range?: { offset: number; length: number }): Promise<R2ObjectBody | null> {
    return this.r2.get(this.prefix + key, { range });
  }

  async bytes(key: string, range?: { offset: number; length: number }): Promise<Uint8Array> {
    const object = await this.open(key, range);
    if (!object) throw new Error("The stored data is gone: its dataset or run was deleted.");
    return object.bytes();
  }

  /** Every object of the workspace. */
  async *list(): AsyncGenerator<{ key: string; size: number }> {
    let cursor: string | undefined;
    do {
      const page = await this.r2.list({ prefix: this.prefix, cursor });
      for (const { key, size } of page.objects) yield { key: key.slice(this.prefix.length), size };
      cursor = page.truncated ? page.cursor : undefined;
    } while (cursor);
  }

  async delete(keys: string[]): Promise<void> {
    for (let at = 0; at < keys.length; at += 1000)
      await this.r2.delete(keys.slice(at, at + 1000).map((key) => this.prefix + key));
  }

  /** Deletes every object whose key begins with the text. */
  async deleteBelow(start: string): Promise<void> {
    for (let more = true; more;) {
      const { objects, truncated } = await this.r2.list({ prefix: this.prefix + start });
      if (objects.length > 0) await this.r2.delete(objects.map(({ key }) => key));
      more = truncated;
    }
  }

  /** Reads any file of the workspace, and writes new ones under the owner. */
  files(owner: string): Files {
    return {
      read: async (file, range) => this.bytes(fileKey(file), range),
      write: async (bytes, name, type) => {
        const $file = `${owner}/files/${await sha256(bytes)}`;
        // R2 takes one write a second to a key, and equal files, such as a logo on every page, share theirs.
        await this.put($file, bytes).catch(async (error: unknown) => {
          if (!(await this.r2.head(this.prefix + $file))) throw error;
        });
        return { $file, name, type, size: bytes.length };
      },
    };
  }
}

export const isFileKey = (key: string): boolean => FILE_KEY.test(key);

/** A reference comes from a row, which anyone may have written. */
export function fileKey({ $file }: Pick<FileRef, "$file">): string {
  if (!isFileKey($file)) throw new Error("This is not a reference to a stored file.");
  return $file;
}

import { Inference } from "../../../worker/fields/infer.ts";
import { describeSchema } from "../../../worker/fields/types.ts";
import { sourceOf } from "../../../worker/formats/bytes.ts";
import { encodeRows, rowsOf } from "../../../worker/formats/lines.ts";
import { formatOf, formats } from "../../../worker/formats/readers.ts";
import { writers } from "../../../worker/formats/writers.ts";

export const bytesOf = (content) => (typeof content === "string" ? new TextEncoder().encode(content) : content);

export function memoryFiles() {
  const stored = new Map();
  return {
    read: async ({ $file }) => stored.get($file) ?? Promise.reject(new Error("Gone")),
    async write(bytes, name, type) {
      const $file = `datasets/test/files/${String(stored.size).padStart(64, "0")}`;
      stored.set($file, bytes);
      return { $file, name, type, size: bytes.length };
    },
  };
}

/** Reads a file as an upload does. */
export async function read(name, content, settings = {}) {
  const [notes, inference, files, batches] = [new Set(), new Inference(), memoryFiles(), []];
  const reader = await formats[settings.format ?? formatOf(name)].load();
  for await (const batch of reader(sourceOf(bytesOf(content)), {
    name,
    settings,
    keep: async (source, ...about) => files.write(await source.slice(0, source.size), ...about),
    note: (text) => notes.add(text),
    fail: (...fault) => notes.add(fault.join(" failed: ")),
  })) {
    inference.declare(batch.columns ?? []);
    for (const row of batch.rows) inference.add(row);
    batches.push(rowsOf((batch.lines ?? encodeRows(batch.rows)).bytes));
  }
  return { rows: batches.flat(), notes: [...notes].join("\n"), fields: describeSchema(inference.schema), files };
}

export const rowsIn = async (...file) => (await read(...file)).rows;

/** Writes rows as a download does, a thousand to a block. */
export async function write(format, rows, options = {}) {
  const inference = new Inference();
  for (const row of rows) inference.add(row);
  async function* blocks() {
    for (let at = 0; at < rows.length; at += 1000) yield encodeRows(rows.slice(at, at + 1000)).bytes;
  }
  const writer = await writers[format].load();
  return Buffer.concat(
    await Array.fromAsync(writer.write({ fields: inference.schema, blocks }, { files: memoryFiles(), ...options })),
  );
}

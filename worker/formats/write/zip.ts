import { makeZip } from "client-zip";
import type { FileRef } from "../../fields/values.ts";
import type { Chunks, Table, Writer } from "../contract.ts";
import { filesIn, mayHoldFiles, replaceFiles } from "../file-refs.ts";
import { batchesOf, encodeRows } from "../lines.ts";

/** A name comes from a row, so nothing in it may lead out of the folder. */
const pathOf = ({ $file, name }: FileRef): string =>
  `files/${$file.slice(-16).replace(/\W/g, "_")}-${String(name)
    .replace(/[^\p{L}\p{M}\p{N}_.-]+/gu, "_")
    .slice(-80)}`;

async function* withPaths(table: Table): Chunks {
  for await (const rows of batchesOf(table)) yield encodeRows(rows.map((row) => replaceFiles(row, pathOf))).bytes;
}

/** `rows.jsonl`, in which each file or image is the path of its copy under `files/`. */
export const write: Writer = async function* (table, { files }) {
  async function* entries() {
    const hasFiles = mayHoldFiles(table.fields);
    yield { name: "rows.jsonl", input: hasFiles ? withPaths(table) : table.blocks() };
    const written = new Set<string>();
    const missing: string[] = [];
    for await (const rows of hasFiles ? batchesOf(table) : []) {
      for (const file of filesIn(rows)) {
        const name = pathOf(file);
        if (written.has(name)) continue;
        written.add(name);
        const input = await files.read(file).catch(() => undefined);
        if (input) yield { name, input };
        else missing.push(name);
      }
    }
    if (missing.length > 0) yield { name: "missing-files.txt", input: `${missing.join("\n")}\n` };
  }
  yield* makeZip(entries());
};

import { parquetMetadataAsync, parquetSchema, type ColumnMetaData, type SchemaTree } from "hyparquet";
import { assembleColumn } from "hyparquet/src/assemble.js";
import { markGeoColumns } from "hyparquet/src/geoparquet.js";
import { getSchemaPath } from "hyparquet/src/schema.js";
import type { FileRef } from "../../fields/values.ts";
import { CHUNK_BYTES, hasMark, readingFaults, sourceOf } from "../bytes.ts";
import { tooLarge, unreadable, type Batch, type Reader, type Reading, type Source } from "../contract.ts";
import { describeSize, MAX_PARQUET_FOOTER_BYTES } from "../limits.ts";
import { Allowance } from "./parquet/allowance.ts";
import { Leaf } from "./parquet/leaf.ts";
import { parsers, toValue } from "./parquet/values.ts";
import { rowMaker } from "./table/layout.ts";

async function metadataOf(source: Source) {
  const end = await source.slice(Math.max(source.size - 8, 0), source.size);
  if (!hasMark(end, "PAR1", 4)) throw unreadable("This is not a Parquet file, or it is encrypted or cut short.");
  if (new DataView(end.buffer, end.byteOffset).getUint32(0, true) > MAX_PARQUET_FOOTER_BYTES) {
    throw tooLarge(
      `Its footer is larger than ${describeSize(MAX_PARQUET_FOOTER_BYTES)}. Write it with fewer row groups, or as several files.`,
    );
  }
  const slice = async (start: number, stop = source.size) => new Uint8Array(await source.slice(start, stop)).buffer;
  const metadata = await parquetMetadataAsync({ byteLength: source.size, slice }, { geoparquet: false });
  // The library's search for geometry never ends if a count is negative.
  if (metadata.schema.some(({ num_children: count = 0 }) => !(Number.isInteger(count) && count >= 0)))
    throw new Error("its schema is not a tree");
  markGeoColumns(metadata.schema, metadata.key_value_metadata);
  return metadata;
}

function takeColumn(column: SchemaTree, leaves: [string, Leaf][], rows: number): unknown[] {
  const [[, first] = []] = leaves;
  if (first?.flat) return first.take(rows).data[0] as unknown[];
  return assembleColumn(
    column,
    new Map(leaves.map(([path, leaf]) => [path, leaf.take(rows)])),
    parsers,
    0,
    rows,
  ) as unknown[];
}

async function* batchesOf(source: Source, { name, keep: store }: Reading): AsyncIterable<Batch> {
  const metadata = await metadataOf(source);
  const tops = parquetSchema(metadata).children;
  const given = tops.map(({ element }) => element.name);
  if (new Set(given).size < given.length) throw unreadable("Two of its columns have the same name.");
  const images: (() => Promise<unknown>)[] = [];
  let imageCount = 0;
  const keep = (bytes: Uint8Array, type: string) => {
    const [file, called] = [
      {} as FileRef,
      `${name.replace(/\.\w+$/, "")}-${++imageCount}.${type.slice("image/".length)}`,
    ];
    images.push(async () => Object.assign(file, await store(sourceOf(bytes), called, type)));
    return file;
  };
  const { columns, rowOf } = rowMaker<unknown>(given, [...given.keys()], (cell) => toValue(cell, keep));
  yield { rows: [], columns };

  for (const group of metadata.row_groups) {
    const chunks = group.columns.map((chunk) => chunk.meta_data as ColumnMetaData);
    const allowance = new Allowance(chunks.length);
    const leavesOf = (top: string) =>
      chunks
        .filter(({ path_in_schema: path }) => path[0] === top)
        .map((chunk): [string, Leaf] => [
          chunk.path_in_schema.join("."),
          new Leaf(source, chunk, getSchemaPath(metadata.schema, chunk.path_in_schema), allowance),
        ]);
    const leaves = given.map(leavesOf);
    const all = leaves.flat().map(([, leaf]) => leaf);
    const fitting = () => Math.ceil(CHUNK_BYTES / all.reduce((sum, { weight }) => sum + weight, 1));
    for (let left = Number(group.num_rows), wanted = 1; left > 0;) {
      let count = left;
      for (const leaf of all) count = Math.min(count, await leaf.ready(wanted));
      wanted = fitting();
      count = Math.min(count, wanted);
      if (count < 1) throw new Error("a column has too few values");
      const data = tops.map((top, i) => takeColumn(top, leaves[i] ?? [], count));
      const rows = Array.from({ length: count }, (_, row) => rowOf(data.map((values) => values[row])));
      for (const write of images.splice(0)) await write();
      left -= count;
      yield { rows, columns };
    }
  }
}

export const read: Reader = async function* (source, reading) {
  const { source: watched, blame } = readingFaults(
    source,
    (cause) => `It is damaged, or uses a part of Parquet that is not supported (${cause}).`,
  );
  try {
    yield* batchesOf(watched, reading);
  } catch (error) {
    throw blame(error);
  }
};

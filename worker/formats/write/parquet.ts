import { ByteWriter, ParquetWriter } from "hyparquet-writer";
import { getField, type Row } from "../../fields/values.ts";
import type { Writer } from "../contract.ts";
import { MIB } from "../limits.ts";
import { batchesOf, rowsOf } from "../lines.ts";
import { columnFor } from "./parquet-schema.ts";

/** Of JSONL, in one row group. */
const GROUP_BYTES = 2 * MIB;

/** Reads the rows twice if they hold numbers, since a column's type is fixed before its first value. */
export const write: Writer = async function* (table) {
  const columns = table.fields.map(({ name, type }) => ({ name, ...columnFor(type) }));
  const unsure = columns.filter(({ needsLook }) => needsLook);
  for await (const rows of unsure.length > 0 ? batchesOf(table) : []) {
    for (const { name, look } of unsure) for (const row of rows) look(getField(row, name));
  }

  const bytes = new ByteWriter();
  const schema = [
    { name: "root", num_children: columns.length },
    ...columns.flatMap(({ name, elements }) => elements(name)),
  ];
  const writer = new ParquetWriter({ writer: bytes, schema, statistics: false });
  const drain = () => {
    const written = bytes.getBytes().slice();
    bytes.index = 0;
    return written;
  };
  const writeGroup = (rows: Row[]) =>
    writer.write({
      columnData: columns.map(({ name, convert }) => ({
        name,
        data: rows.map((row) => convert(getField(row, name))),
        offsetIndex: false,
      })),
      rowGroupSize: rows.length,
    });

  let group: Row[][] = [];
  let groupBytes = 0;
  for await (const block of table.blocks()) {
    group.push(rowsOf(block));
    if ((groupBytes += block.length) < GROUP_BYTES) continue;
    await writeGroup(group.flat());
    [group, groupBytes] = [[], 0];
    yield drain();
  }
  if (groupBytes > 0) await writeGroup(group.flat());
  await writer.finish();
  yield drain();
};

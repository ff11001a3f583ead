import { index, integer, primaryKey, sqliteTable, text } from "drizzle-orm/sqlite-core";
import type { Schema } from "../../../fields/types.ts";
import type { Author } from "../../../pipeline/protocol.ts";
import type { DatasetFile } from "../../datasets/dataset-file.ts";
import { json } from "../columns.ts";

/** A dataset is the line of versions that share `dataset`. It exists while one of them is not replaced. */
export const datasetVersions = sqliteTable(
  "dataset_versions",
  {
    id: text().primaryKey(),
    dataset: text().notNull(),
    name: text().notNull(),
    version: integer().notNull(),
    rows: integer().notNull(),
    bytes: integer().notNull(),
    files: integer().notNull(),
    /** How many of its files came from a URL. */
    urls: integer().notNull(),
    fields: json<Schema>().notNull(),
    change: text().notNull(),
    author: json<Author>(),
    createdAt: integer().notNull(),
    updatedAt: integer().notNull(),
    replacedAt: integer(),
  },
  (table) => [
    index("versions_by_name").on(table.name, table.replacedAt),
    index("versions_by_dataset").on(table.dataset, table.version),
  ],
);

/** A file belongs to the versions from `since` up to, but not including, `until`. */
export const datasetFiles = sqliteTable(
  "dataset_files",
  {
    id: text().notNull(),
    dataset: text().notNull(),
    name: text().notNull(),
    position: integer().notNull(),
    since: integer().notNull(),
    until: integer(),
    file: json<DatasetFile>().notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.id, table.since] }),
    index("files_by_dataset").on(table.dataset, table.name),
  ],
);

export const datasetPins = sqliteTable(
  "dataset_pins",
  { holder: text().notNull(), version: text().notNull() },
  (table) => [primaryKey({ columns: [table.holder, table.version] }), index("pins_by_version").on(table.version)],
);

/** The changes that must happen only once, and have. */
export const datasetDeliveries = sqliteTable(
  "dataset_deliveries",
  { run: text().notNull(), node: text().notNull() },
  (table) => [primaryKey({ columns: [table.run, table.node] })],
);

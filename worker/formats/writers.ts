import type { Writer } from "./contract.ts";

interface Output {
  mediaType: string;
  load(): Promise<{ write: Writer }>;
}

export const writers = {
  jsonl: { mediaType: "application/x-ndjson", load: async () => ({ write: (table) => table.blocks() }) },
  csv: { mediaType: "text/csv; charset=utf-8", load: () => import("./write/csv.ts") },
  parquet: { mediaType: "application/vnd.apache.parquet", load: () => import("./write/parquet.ts") },
  zip: { mediaType: "application/zip", load: () => import("./write/zip.ts") },
} satisfies Record<string, Output>;

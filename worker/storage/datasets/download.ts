import { z } from "zod";
import { peek, streamOf } from "../../formats/bytes.ts";
import type { Table } from "../../formats/contract.ts";
import { writers } from "../../formats/writers.ts";
import type { Bucket } from "../bucket.ts";

/** The input that every download takes. */
export const downloadShape = z.object({
  format: z
    .enum(["jsonl", "csv", "parquet", "zip"])
    .default("jsonl")
    .describe("A zip also holds the rows' files and images."),
  verbatim: z.boolean().optional().describe("CSV: puts no `'` before text that a spreadsheet would run as a formula."),
});

/** A `Content-Disposition` that is safe for any name. */
export function disposition(kind: "attachment" | "inline", name: string): string {
  const encoded = encodeURIComponent(name.toWellFormed()).replace(
    /['()*]/g,
    (char) => `%${char.charCodeAt(0).toString(16)}`,
  );
  return `${kind}; filename="${name.replace(/[^\w. -]/g, "_")}"; filename*=UTF-8''${encoded}`;
}

/** Streams rows as a file called `name` plus its extension. A fault on the way breaks the connection. */
export async function download(
  bucket: Bucket,
  name: string,
  table: Table,
  { format, verbatim }: z.output<typeof downloadShape>,
): Promise<Response> {
  const { mediaType, load } = writers[format];
  const [, chunks] = await peek((await load()).write(table, { files: bucket.files("downloads"), verbatim }));
  return new Response(streamOf(chunks), {
    headers: { "Content-Type": mediaType, "Content-Disposition": disposition("attachment", `${name}.${format}`) },
  });
}

import { strToU8, zipSync } from "fflate";
import { parquetWriteBuffer } from "hyparquet-writer";
import { PDFDocument } from "pdf-lib";
import { encode } from "fast-png";
import { until } from "./client.ts";

const escape = (text) => String(text).replaceAll("&", "&amp;").replaceAll("<", "&lt;");
export const zip = (entries, level = 1) =>
  zipSync(
    Object.fromEntries(
      Object.entries(entries).map(([name, xml]) => [name, typeof xml === "string" ? strToU8(xml) : xml]),
    ),
    { level },
  );
const RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

/** A header and then each row's values. */
export const recordsOf = (rows) => [Object.keys(rows[0]), ...rows.map(Object.values)];

export const csvOf = (records, delimiter = ",") =>
  records
    .map(
      (cells) =>
        `${cells.map((cell) => (/["\n,;\t]/.test(cell ?? "") ? `"${cell.replaceAll('"', '""')}"` : (cell ?? ""))).join(delimiter)}\n`,
    )
    .join("");

function cellXml(value, place) {
  if (value === null) return "";
  if (value instanceof Date) return `<c r="${place}" s="1"><v>${value / 86_400_000 + 25_569}</v></c>`;
  if (typeof value === "string") return `<c r="${place}" t="inlineStr"><is><t>${escape(value)}</t></is></c>`;
  return `<c r="${place}"${typeof value === "boolean" ? ' t="b"' : ""}><v>${Number(value)}</v></c>`;
}

/** A workbook from `{sheet name: records}`, of up to 26 columns. A hole is a row that is not stored, and a text is its XML. */
export function xlsxOf(sheets, parts = {}) {
  const names = Object.keys(sheets);
  const rowXml = (cells, row) =>
    `<row r="${row + 1}">${typeof cells === "string" ? cells : cells.map((cell, i) => cellXml(cell, String.fromCharCode(65 + i) + (row + 1))).join("")}</row>`;
  return zip({
    "xl/workbook.xml": `<workbook xmlns:r="${RELATIONS}"><sheets>${names.map((name, i) => `<sheet name="${name}" sheetId="${i + 1}" r:id="s${i}"/>`).join("")}</sheets></workbook>`,
    "xl/_rels/workbook.xml.rels": `<Relationships>${names.map((_, i) => `<Relationship Id="s${i}" Type="${RELATIONS}/worksheet" Target="worksheets/sheet${i}.xml"/>`).join("")}</Relationships>`,
    "xl/styles.xml":
      '<styleSheet><numFmts><numFmt numFmtId="164" formatCode="00000"/></numFmts><cellXfs><xf numFmtId="0"/><xf numFmtId="22"/><xf numFmtId="164"/></cellXfs></styleSheet>',
    ...parts,
    ...Object.fromEntries(
      names.map((name, i) => [
        `xl/worksheets/sheet${i}.xml`,
        `<worksheet><sheetData>${sheets[name].map(rowXml).join("")}</sheetData></worksheet>`,
      ]),
    ),
  });
}

export const wordXml = (paragraphs, more = "") =>
  `<w:document xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"><w:body>${paragraphs.map((text) => `<w:p><w:r><w:t>${escape(text)}</w:t></w:r></w:p>`).join("")}${more}</w:body></w:document>`;

export const docxOf = (paragraphs) => zip({ "word/document.xml": wordXml(paragraphs) });

export const parquetOf = (rows, options = {}) =>
  new Uint8Array(
    parquetWriteBuffer({
      columnData: Object.keys(rows[0]).map((name) => ({ name, data: rows.map((row) => row[name]) })),
      ...options,
    }),
  );

export const pngOf = (shade = 0) => encode({ width: 1, height: 1, data: Uint8Array.of(shade, 0, 0, 255) });

export async function pdfOf(...pages) {
  const pdf = await PDFDocument.create();
  for (const text of pages) pdf.addPage().drawText(text);
  return pdf.save();
}

/** Sends a file in parts, last first, and starts its reading. */
export async function sendInParts(user, name, filename, blob, settings = {}) {
  const { id, parts, partSize } = await user.call(`POST W/datasets/${name}/imports`, {
    filename,
    size: blob.size,
    ...settings,
  });
  for (let part = parts; part >= 1; part--) {
    await user.call(`PUT W/imports/${id}/parts/${part}`, blob.slice((part - 1) * partSize, part * partSize));
  }
  return user.call(`POST W/imports/${id}/complete`, {});
}

export const imported = (user, { id }, options) =>
  until(async () => {
    const job = await user.call(`GET W/imports/${id}`);
    return job.status !== "reading" && job;
  }, options);

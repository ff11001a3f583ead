/** `likely` is a row of names over rows that look no different. */
export type HeaderGuess = "header" | "likely" | "data";

/** Values that no one names a column by: numbers, amounts, dates, truth values, addresses. */
const VALUE = /^(?:[-+$€£]?\.?\d[\d.,:/ TZ+-]*(?:e[+-]?\d+)?%?|true|false|https?:\/\/\S+|[^\s@]+@[^\s@]+\.\w+)$/i;
const SENTENCE = /^\S+(?:\s+\S+){4}|\s\S*[a-z]{3}[.!?]$|[。！？，]|^.{60}/s;

const isValue = (cell: string) => cell.length < 500 && VALUE.test(cell);

/** Years, or the 0, 1, 2 of a data frame with no names. */
function areLabels(cells: string[]): boolean {
  const counts = cells.every((cell, i) => cell === String(i));
  const years = cells.every((cell, i) => /^(19|20)\d\d(\b.*)?$/.test(cell) && (i === 0 || cell > (cells[i - 1] ?? "")));
  return cells.length >= 2 && (counts || years);
}

/** Weighs whether a row names the columns of the rows below it. When in doubt between the two, no row is lost. */
export function guessHeader(row: string[], below: string[][]): HeaderGuess {
  const columns = row
    .map((cell, i) => {
      const cells = below.map((cells) => cells[i]?.trim() ?? "").filter(Boolean);
      const mean = cells.reduce((sum, { length }) => sum + length, 0) / cells.length;
      return { top: cell.trim(), cells, mean, ofValues: cells.filter(isValue).length > cells.length / 2 };
    })
    .filter(({ top }) => top !== "");
  const values = columns.filter(({ top }) => isValue(top));
  const sentence = columns.some(
    ({ top, mean, ofValues }) => SENTENCE.test(top) && !ofValues && !(mean < top.length / 3),
  );
  const named = columns.filter(
    ({ top, ofValues }) => ofValues && !isValue(top) && !/^(n\/?a|null|none|nan|-|\?)$/i.test(top),
  );

  if (named.length > 0) return values.length > named.length || sentence ? "likely" : "header";
  if (values.length > 0 && !sentence && areLabels(values.map(({ top }) => top))) return "likely";
  if (values.some(({ ofValues, cells }) => ofValues || cells.length === 0) || sentence) return "data";
  if (columns.some(({ top, cells }) => cells.filter((cell) => cell === top).length >= 2)) return "data";
  return columns.some(({ top, mean }) => mean > Math.max(20, 4 * top.length)) ? "header" : "likely";
}

/** Every column gets a name of its own: `column_3` for none, and `name_2` for the second `name`. */
export function columnNames(cells: string[], width: number): string[] {
  const given = Array.from({ length: width }, (_, i) => cells[i]?.trim() ?? "");
  const [wanted, used] = [new Set(given), new Set<string>()];
  return given.map((text, i) => {
    const base = text || `column_${i + 1}`;
    let name = base;
    for (let n = 2; used.has(name) || (name !== text && wanted.has(name)); n++) name = `${base}_${n}`;
    used.add(name);
    return name;
  });
}

import type { Reading } from "../../contract.ts";
import { NOTATIONS, type Notation } from "./numbers.ts";

const MOST_FRACTIONS = 1000;
const COUNTED = 1000;

/** The notations that every cell of a column fits, so far. */
export class ColumnType {
  fits = Object.keys(NOTATIONS) as Notation[];
  /** A cell that has a point or a comma. */
  marked: string | undefined;
  bothMarks = false;
  readonly #fractions = new Map<number, string>();

  /** How many cells are numbers and how many are not, up to `COUNTED`, and the first that is not. */
  readonly tally = { numbers: 0, others: 0, other: "" };

  see(cell: string): void {
    const { tally } = this;
    const counting = tally.numbers + tally.others < COUNTED;
    if (this.fits.length === 0 && !counting) return;
    const text = cell.trim();
    if (text === "") return;
    if (/^(?:0|[1-9]\d*)$/.test(text)) {
      tally.numbers++;
      if (this.fits.at(-1) === "boolean") this.fits.pop();
      return;
    }
    if (NOTATIONS.plain.test(text) || NOTATIONS.comma.test(text) || NOTATIONS.grouped.test(text)) tally.numbers++;
    else if (tally.others++ === 0) tally.other = text.slice(0, 40);
    if (!this.fits.every((notation) => NOTATIONS[notation].test(text))) {
      this.fits = this.fits.filter((notation) => NOTATIONS[notation].test(text));
    }
    const [point, comma] = [text.includes("."), text.includes(",")];
    if (point || comma) this.marked ??= text;
    this.bothMarks ||= point && comma;
    if (point && !comma && this.fits.length > 0 && this.#fractions.size < MOST_FRACTIONS) this.#compare(text);
  }

  /** Versions and section numbers give themselves away: 1.1 and 1.10 are two things that a number would make one. */
  #compare(text: string): void {
    const value = Number(text);
    const other = this.#fractions.get(value) ?? text;
    if (other !== text && /^\d+\.[1-9]$/.test(String(value)) && [other, text].includes(String(value))) this.fits = [];
    this.#fractions.set(value, text);
  }

  /** No value fits both. */
  get empty(): boolean {
    return this.is("plain") && this.is("boolean");
  }

  is(notation: Notation, unless?: Notation): boolean {
    return this.fits.includes(notation) && !(unless && this.fits.includes(unless));
  }
}

/** The file's decimal mark, if any column shows it and none shows the other. */
function decimalMark(types: ColumnType[], delimiter: string): "point" | "comma" | undefined {
  const point = types.some((type) => type.is("plain", "comma"));
  if (types.some((type) => type.is("grouped") && type.bothMarks)) return "point";
  const comma = types.some((type) => type.is("comma", "grouped") && (delimiter !== "," || type.bothMarks));
  return comma && !point ? "comma" : undefined;
}

export const staysText = (name: string, { settings: { text = [] } }: Reading): boolean =>
  text.includes(name) || text.includes("*");

/** How each column is read, or undefined where it stays text. */
export function chooseNotations(
  types: ColumnType[],
  names: string[],
  delimiter: string,
  reading: Reading,
): (Notation | undefined)[] {
  const { settings, note } = reading;
  const mark = settings.decimal ?? decimalMark(types, delimiter);
  return types.map((type, i) => {
    const name = names[i] ?? "";
    const has = `\`${name}\` has values like ${type.marked}`;
    if (staysText(name, reading)) return undefined;
    if (type.is("boolean")) return "boolean";
    if (
      type.marked &&
      !settings.decimal &&
      type.is("plain") &&
      type.is("comma") &&
      (mark === "comma" || delimiter === ";")
    ) {
      note(`${has}, read with a decimal ${mark ?? "point"}. If that is wrong, set \`decimal\`.`);
    }
    if (mark === "comma" && type.is("comma")) return "comma";
    if (type.is("plain")) return "plain";
    if (mark === "point" && type.is("grouped")) return "grouped";
    if (delimiter !== "," && settings.decimal !== "point" && type.is("comma", "grouped")) return "comma";
    if (!settings.decimal && (type.is("comma") || type.is("grouped"))) {
      note(`${has}, and is kept as text. To read numbers, set \`decimal\` to point or comma.`);
    } else if (type.tally.numbers > type.tally.others && type.tally.other) {
      note(`\`${name}\` is mostly numbers, but is kept as text because of ${JSON.stringify(type.tally.other)}.`);
    }
    return undefined;
  });
}

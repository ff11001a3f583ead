import type { Reading } from "../../contract.ts";
import { NOTATIONS, type Notation } from "./numbers.ts";

const COUNTED = 1000;

/** Among prices such as 1.25 the last zero of 1.10 is padding. Beside 1.2 it may be what tells a version from 1.1. */
class Fractions {
  #width: number | undefined;
  #uneven = false;
  #padded: string | undefined;

  see(text: string, mark: string): void {
    const width = text.length - text.lastIndexOf(mark) - 1;
    this.#uneven ||= width !== (this.#width ??= width);
    if (width > 1 && text.endsWith("0") && !/e/i.test(text)) this.#padded ??= text;
  }

  /** A cell that would lose a zero of meaning as a number. */
  get atRisk(): string | undefined {
    return this.#uneven ? this.#padded : undefined;
  }
}

/** The notations that every cell of a column fits, so far. */
export class ColumnType {
  fits = Object.keys(NOTATIONS) as Notation[];
  /** A cell that has a point or a comma. */
  marked: string | undefined;
  bothMarks = false;
  readonly afterPoint = new Fractions();
  readonly afterComma = new Fractions();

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
    if (point) this.afterPoint.see(text, ".");
    if (comma) this.afterComma.see(text, ",");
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

function notationOf(type: ColumnType, mark: ReturnType<typeof decimalMark>, delimiter: string): Notation | undefined {
  if (type.is("boolean")) return "boolean";
  if (mark === "comma" && type.is("comma")) return "comma";
  if (type.is("plain")) return "plain";
  if (mark === "point" && type.is("grouped")) return "grouped";
  return delimiter !== "," && mark !== "point" && type.is("comma", "grouped") ? "comma" : undefined;
}

/** How each column is read, or undefined where it stays text. */
export function chooseNotations(
  types: ColumnType[],
  names: string[],
  delimiter: string,
  reading: Reading,
): (Notation | undefined)[] {
  const stated = reading.settings.decimal;
  const mark = stated ?? decimalMark(types, delimiter);
  return types.map((type, i) => {
    const name = names[i] ?? "";
    const note = (message: string) => void reading.note(`\`${name}\` ${message}`);
    if (staysText(name, reading)) return undefined;
    const notation = notationOf(type, mark, delimiter);
    const { numbers, others, other } = type.tally;
    if (!notation && other && numbers > others)
      return note(`is mostly numbers, but is kept as text because of ${JSON.stringify(other)}.`);
    if (stated) return notation;

    const doubtful = notation
      ? (notation === "comma" ? type.afterComma : type.afterPoint).atRisk
      : (type.is("comma") || type.is("grouped")) && type.marked;
    if (doubtful)
      return note(
        `has values like ${doubtful}, and is kept as text. To read numbers, set \`decimal\` to point or comma.`,
      );
    if (type.marked && type.is("plain") && type.is("comma") && (mark === "comma" || delimiter === ";")) {
      note(
        `has values like ${type.marked}, read with a decimal ${mark ?? "point"}. If that is wrong, set \`decimal\`.`,
      );
    }
    return notation;
  });
}

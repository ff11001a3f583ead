import Papa from "papaparse";
import { unreadable, type Reading } from "../../contract.ts";
import { commonest, isBlank, SAMPLE_RECORDS } from "./layout.ts";

export interface Dialect {
  delimiter: string;
  quotes: boolean;
}

/** Where two fit equally, the earlier is taken: a tab or a semicolon on every line is no accident. */
const DELIMITERS = ["\t", ";", ",", "|"];

/** Excel's way to state the delimiter, on a first line of its own. */
export const SEP_LINE = /^"?sep=(.)"?\r?(?:\n|$)/i;

/**
 * The delimiter that gives the most lines the same number of cells. The library's own guess looks only at how
 * that number changes over ten lines, which a title or decimal commas lead astray.
 */
export function findDialect(head: string, usual: string, { settings }: Reading): Dialect {
  const quotes = settings.quotes ?? true;
  const stated = settings.delimiter?.replace(/^(tab|\\t)$/, "\t") ?? SEP_LINE.exec(head)?.[1];
  if (stated && Papa.BAD_DELIMITERS.some((bad) => stated.includes(bad)))
    throw unreadable("`delimiter` cannot be a quote or a line break.");
  if (stated) return { delimiter: stated, quotes };
  const scores = DELIMITERS.map((delimiter) => {
    const { data } = Papa.parse<string[]>(head, {
      delimiter,
      preview: SAMPLE_RECORDS + (settings.skip ?? 0),
      fastMode: quotes ? undefined : true,
    });
    const widths = data
      .slice(settings.skip)
      .filter((cells) => !isBlank(cells))
      .map(({ length }) => length);
    const { value, count } = commonest(widths.filter((width) => width > 1));
    const top = widths.indexOf(value);
    // What lies above the top may be a title, so it only breaks a tie.
    const fits = count > 0 && count >= widths.length / 2 && (count > 1 || top === 0);
    return {
      delimiter,
      share: fits ? count / (widths.length - top) : 0,
      top: fits || (widths[0] ?? 0) > 1 ? top : Infinity,
    };
  });
  const best = scores.reduce((a, b) => (b.share > a.share || (b.share === a.share && b.top < a.top) ? b : a));
  return { delimiter: best.top >= 0 && best.top < Infinity ? best.delimiter : usual, quotes };
}

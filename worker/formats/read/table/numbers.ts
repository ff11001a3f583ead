import { numberFrom, type Value } from "../../../fields/values.ts";

/** Ways to write a number. None takes `00420`, `+49` or `12E3`, which are codes more often than numbers. */
export const NOTATIONS = {
  plain: /^[-−]?(?:0|[1-9]\d*|(?:0|[1-9]\d*)?\.\d+(?:[eE][+-]?\d+)?|[1-9][eE][+-]\d+)$/,
  grouped: /^[-−]?(?:0|[1-9]\d*|[1-9]\d{0,2}(?:,\d{3})+)(?:\.\d+)?$/,
  comma: /^[-−]?(?:0|[1-9]\d*|[1-9]\d{0,2}(?:[.\u00a0\u202f]\d{3})+)(?:,\d+(?:[eE][+-]?\d+)?)?$/,
  boolean: /^(?:true|false)$/i,
};

export type Notation = keyof typeof NOTATIONS;

function plain(text: string): Value {
  const value = Number(text);
  const safe = text.length < 16 && Math.abs(value) > 1e-300 && Math.abs(value) < 1e300;
  return safe ? value : numberFrom(text.replace("−", "-").replace(/^(-?)\./, (_, sign: string) => `${sign}0.`));
}

export const CONVERT: Record<Notation, (text: string) => Value> = {
  plain,
  grouped: (text) => plain(text.replaceAll(",", "")),
  comma: (text) => plain(text.replace(/[.\s]/g, "").replace(",", ".")),
  boolean: (text) => text.toLowerCase() === "true",
};

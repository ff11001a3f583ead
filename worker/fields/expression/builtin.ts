import type { FieldType } from "../types.ts";
import type { Value } from "../values.ts";

/**
 * What an argument may be: kinds joined by `|`, or
 * - `any`: every value, null too
 * - `exact`: a number that keeps its digits, where `number` is rounded to a double
 * - `item`: what the list or text before the dot may hold
 * - `regex`: a regular expression literal; `pattern`: that or text
 * - `test`, `map`, `compare`, `fold`: an arrow function
 */
export interface Parameter {
  name: string;
  takes: string;
  optional: boolean;
  /** Takes all further arguments, as one list. */
  rest: boolean;
}

/** A function or method. A method's first parameter is what stands before the dot. */
export interface Builtin {
  name: string;
  method: boolean;
  parameters: Parameter[];
  about: string;
  /** Given the type of each argument; for an arrow function, that of its result. */
  returns: FieldType | ((...types: FieldType[]) => FieldType);
  run(...values: never[]): Value;
}

/** `signature` is `name(a: text, b?: number, ...c: list)`, or for a method `text|list.name(…)`. */
export function builtin(signature: string, returns: Builtin["returns"], about: string, run: Builtin["run"]): Builtin {
  const [, receiver, name = "", list = ""] = /^(?:([a-z|]+)\.)?([\w.]+)\((.*)\)$/.exec(signature) ?? [];
  const parameters = [receiver && `${receiver}: ${receiver}`, ...list.split(", ")].flatMap((text) => {
    const [, rest, parameter = "", optional, takes] = /^(\.{3})?([\w|]+)(\?)?: (.+)$/.exec(text ?? "") ?? [];
    return takes ? [{ name: parameter, takes, optional: Boolean(optional), rest: Boolean(rest) }] : [];
  });
  return { name, method: Boolean(receiver), parameters, about, returns, run };
}

export const signatureOf = ({ name, method, parameters }: Builtin): string =>
  `${name}(${parameters
    .slice(method ? 1 : 0)
    .map((each) => `${each.rest ? "..." : ""}${each.name}${each.optional ? "?" : ""}`)
    .join(", ")})`;

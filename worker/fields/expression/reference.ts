import { signatureOf, type Builtin } from "./builtin.ts";
import { LIST_FUNCTIONS } from "./list-functions.ts";
import { NUMBER_FUNCTIONS } from "./number-functions.ts";
import { TEXT_FUNCTIONS } from "./text-functions.ts";
import { VALUE_FUNCTIONS } from "./value-functions.ts";

export const BUILTINS: Builtin[] = [...TEXT_FUNCTIONS, ...LIST_FUNCTIONS, ...NUMBER_FUNCTIONS, ...VALUE_FUNCTIONS];

export interface FunctionReference {
  /** `wordCount`, `Math.max`, or for a method `includes`. */
  name: string;
  /** `global`, or the kind that stands before the dot. A method of two kinds is listed twice. */
  on: string;
  signature: string;
  about: string;
}

/** For completion and the docs. It brings in no parser and no regular expression engine. */
export const EXPRESSION_FUNCTIONS: FunctionReference[] = BUILTINS.flatMap((each) =>
  (each.method ? (each.parameters[0]?.takes.replace("exact", "number").split("|") ?? []) : ["global"]).map((on) => ({
    name: each.name,
    on,
    signature: signatureOf(each),
    about: each.about,
  })),
);

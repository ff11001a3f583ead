import { RE2JS, RE2JSException } from "re2js";

/** Matching costs at most the text's length times the size of the program. */
const MAX_PROGRAM = 10_000;

const FLAGS: Record<string, number> = { i: RE2JS.CASE_INSENSITIVE, m: RE2JS.MULTILINE, s: RE2JS.DOTALL };

/** Compiles a user's regular expression, written as in JavaScript, to run in linear time. */
export function compileRegex(source: string, flags = ""): RE2JS {
  const bits = Array.from(flags).reduce((all, flag) => all | (FLAGS[flag] ?? 0), 0);
  const regex = RE2JS.compile(RE2JS.translateRegExp(source), bits);
  if (regex.programSize() > MAX_PROGRAM) throw new RE2JSException("it is too large: use smaller counts in {…}");
  return regex;
}

/** What is wrong with a regular expression, if anything. */
export function checkRegex(source: string, flags = ""): string | undefined {
  try {
    compileRegex(source, flags);
    return undefined;
  } catch (error) {
    const unsupported = /\(\?<?[=!]|\\[1-9]|\\k</.test(source)
      ? " Look-ahead, look-behind and back-references are not supported: match the text around it, and use a (group)."
      : "";
    return `This regular expression is not valid: ${(error as Error).message.replace("error parsing regexp: ", "")}.${unsupported}`;
  }
}

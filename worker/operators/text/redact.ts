import { z } from "zod";
import { Pattern } from "../../fields/regex.ts";
import { operator } from "../../pipeline/operator.ts";
import { advanced, regex, textField } from "../../pipeline/params.ts";
import { bounded, rewriting, rewrittenAs, rewrittenSchema } from "../fields.ts";
import { DETECTORS, type Detector } from "./personal.ts";

const KINDS = Object.keys(DETECTORS) as (keyof typeof DETECTORS)[];

function marked(text: string, { pattern, check }: Detector, mark: string): string {
  let [result, from] = ["", 0];
  pattern.lastIndex = 0;
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    // A real one may begin inside a look-alike, as a card's number does after a year.
    if (check && !check(match[0])) pattern.lastIndex = match.index + 1;
    else [result, from] = [result + text.slice(from, match.index) + mark, pattern.lastIndex];
  }
  return result + text.slice(from);
}

export const redact = operator({
  name: "redact",
  family: "text",
  summary: "Replaces emails, phone numbers, keys and the like with marks: [EMAIL].",
  details:
    "`id` is a US Social Security or Chinese resident number; `secret` a private key, a JWT or a well-known provider's token. Cards and " +
    "IBANs must pass their checksums. A bare run of digits counts as a phone number only in the form of a Chinese mobile. It " +
    "does not find names or addresses: for those, ask a model.",
  params: {
    field: textField("The text."),
    kinds: z.array(z.enum(KINDS)).optional().describe("What to replace. By default, all."),
    pattern: advanced(regex("A regular expression of your own. Its matches become [REDACTED].").optional()),
    as: rewrittenAs,
  },
  schema: rewrittenSchema,
  example: {
    params: { field: "text" },
    input: [{ text: "Write to help@example.com or ring +1 202 555 0143 about order 1042." }],
    output: [{ text: "Write to [EMAIL] or ring [PHONE] about order 1042." }],
  },
  logic(params, { input }) {
    const own = params.pattern ? new Pattern(params.pattern) : undefined;
    const steps = KINDS.filter((kind) => params.kinds?.includes(kind) ?? true).map((kind) => {
      const detector: Detector = DETECTORS[kind];
      const mark = `[${kind.toUpperCase()}]`;
      return (text: string) => (detector.sign.test(text) ? marked(text, detector, mark) : text);
    });
    const { row } = rewriting(params, input, (text) =>
      steps.reduce((result, step) => step(result), own?.replace(text, "[REDACTED]") ?? text),
    );
    return bounded(row);
  },
});

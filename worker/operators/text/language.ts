import { z } from "zod";
import { suggest } from "../../fields/suggest.ts";
import { nullable, TEXT } from "../../fields/types.ts";
import { drop } from "../../pipeline/logic.ts";
import { operator } from "../../pipeline/operator.ts";
import { newField, textField } from "../../pipeline/params.ts";
import { textAt } from "../fields.ts";
import { adding } from "../model/inputs.ts";

export const LANGUAGES =
  "am ar az be bg bn ca cs da de el en es et eu fa fi fr gu he hi hr hu hy is it ja ka kn ko ku lo lt lv ml mr ms nl no or pa pl pt ro ru sk sl sq sr sv ta te th tl tr uk ur vi yo zh".split(
    " ",
  );

export const language = operator({
  name: "language",
  family: "text",
  summary: "Adds the text's language code (en, zh, …), and may keep only some.",
  details:
    "It needs no model. It judges by the start of the text, and is unsure of one or two words. The code is null where there are no " +
    `letters to go by. A language outside this list gets the code of the nearest: ${LANGUAGES.join(", ")}.`,
  params: {
    field: textField("The text."),
    keep: z
      .array(z.string().max(20))
      .min(1)
      .max(100)
      .optional()
      .describe("ISO 639-1 codes. Rows in other languages are dropped."),
    as: newField("The field for the code.").default("language"),
  },
  schema({ keep, as }, shaping) {
    for (const code of keep?.filter((each) => !LANGUAGES.includes(each)) ?? []) {
      shaping.wrong("keep", {
        code: "bad_value",
        subject: code,
        message: `There is no language \`${code}\`. ${suggest(code, LANGUAGES).hint}`,
        available: LANGUAGES,
      });
    }
    return adding(shaping, { [as]: keep ? TEXT : nullable(TEXT) }, ["language"]);
  },
  example: {
    params: { field: "text", keep: ["en", "zh"] },
    input: [
      { text: "The kettle boils quickly." },
      { text: "水壶烧水很快。" },
      { text: "La bouilloire chauffe très vite." },
    ],
    output: [
      { text: "The kettle boils quickly.", language: "en" },
      { text: "水壶烧水很快。", language: "zh" },
    ],
  },
  async logic({ field, keep, as }, { input }) {
    const { eld } = await import("eld/extrasmall");
    const read = textAt(field, input);
    return {
      kind: "rule",
      row(row) {
        const code =
          eld.detect(
            (read(row) ?? "")
              .trimStart()
              .slice(0, 1000)
              .replace(/https?:\/\/\S*/g, ""),
          ).language || null;
        if (!keep || (code && keep.includes(code))) return { ...row, [as]: code };
        return drop(code ? `\`${field}\` is in ${code}.` : `The language of \`${field}\` cannot be told.`);
      },
    };
  },
});

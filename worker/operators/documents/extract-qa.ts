import { parsePath } from "../../fields/path.ts";
import { findField, IMAGE, listOf, nullable, NUMBER, TEXT } from "../../fields/types.ts";
import { getField, isImage, type FileRef, type Row } from "../../fields/values.ts";
import { Halt } from "../../models/contract.ts";
import { drop, fail } from "../../pipeline/logic.ts";
import { operator } from "../../pipeline/operator.ts";
import { modelParams, textField } from "../../pipeline/params.ts";
import { allCalls, instructions } from "../model/ask.ts";
import { adding, textReader } from "../model/inputs.ts";
import { itemsOf, type Item, type Stretch } from "./items.ts";
import { askMarks, linesOf, stretchesOf } from "./marks.ts";
import { FIGURE_MARKS, figureMark } from "./pages.ts";

const PREVIEW_CALLS = 16;

const ADDED = {
  kind: TEXT,
  chapter: nullable(TEXT),
  number: nullable(TEXT),
  text: TEXT,
  pages: listOf(NUMBER),
  figures: listOf(IMAGE),
};

export const extractQa = operator({
  name: "extract_qa",
  family: "documents",
  summary: "Cuts a whole document's own exercises and answers into rows: kind, chapter, number, text, pages, figures.",
  details:
    "Put it after `read_document` with `per: document`, and `match_qa` after it. The model only marks where each item " +
    "begins, a few pages a call, so the text is the book's own and an item that crosses pages stays whole. `kind` is " +
    '"question" or "answer". `text` and `figures` replace those of the document. If a call fails, only its pages do. A preview reads only the start.',
  params: {
    ...modelParams,
    field: textField("The text of a whole document.").default("text"),
    instructions,
  },
  schema({ field }, shaping) {
    if (findField(shaping.input, "page")) {
      const message =
        "These rows are single pages, which would cut exercises in two: set `per` to `document` on `read_document`.";
      shaping.wrong("field", { code: "wrong_type", message, subject: "page" });
    }
    const [source] = parsePath(field, shaping.input);
    const input = shaping.input.filter(({ name }) => name !== source && name !== "figures");
    return adding({ ...shaping, input }, ADDED, Object.keys(ADDED), "field");
  },
  example: {
    params: { model: "default" },
    input: [{ text: "Chapter 2\n1. Halve 90,\n\fthen add 5.\nAnswers\n1. 50" }],
    replies: [
      JSON.stringify({
        marks: [
          { line: 1, kind: "chapter", label: "2" },
          { line: 2, kind: "question", label: "1" },
          { line: 4, kind: "other" },
          { line: 5, kind: "answer", label: "1" },
        ],
      }),
    ],
    output: [
      { kind: "question", chapter: "2", number: "1", text: "Halve 90,\nthen add 5.", pages: [1, 2], figures: [] },
      { kind: "answer", chapter: "2", number: "1", text: "50", pages: [2], figures: [] },
    ],
  },
  logic(params, { input, sample }) {
    const textOf = textReader(params.field, input);
    const [source] = parsePath(params.field, input);
    return {
      kind: "task",
      async row(row, models) {
        const lines = linesOf(textOf(row));
        const whole = stretchesOf(lines);
        const stretches = await allCalls(
          whole.slice(0, sample ? PREVIEW_CALLS : undefined).map(async (stretch): Promise<Stretch> => {
            try {
              return { lines: stretch, ...(await askMarks(models, params, stretch, lines)) };
            } catch (error) {
              if (error instanceof Halt) throw error;
              return { lines: stretch, fault: (error as Error).message };
            }
          }),
        );
        // The last item that a preview reaches may go on.
        const items = itemsOf(stretches).slice(0, stretches.length < whole.length ? -1 : undefined);
        const rest = Object.fromEntries(Object.entries(row).filter(([name]) => name !== source && name !== "figures"));
        const figures = [getField(row, "figures")].flat().filter(isImage);
        const outcomes = items.map((item) => {
          const made = { ...rest, ...fieldsOf(item, figures) };
          return item.cut ? fail("Its end lies in pages that could not be marked.", made) : made;
        });
        const failures = stretches.flatMap((stretch) => {
          const pages = [...new Set(stretch.lines.map(({ page }) => page))];
          return "fault" in stretch
            ? fail(`Pages ${pages[0]} to ${pages.at(-1)}: ${stretch.fault}`, { ...rest, pages })
            : [];
        });
        const all = [...outcomes, ...failures];
        return all.length > 0 ? all : drop("The model found no exercises or answers in it.", rest);
      },
    };
  },
});

function fieldsOf({ kind, chapter, number, parts, figures: cited }: Item, all: FileRef[]): Row {
  const own = new Set<number>();
  const text = withoutLabel(parts.map((part) => part.text).join("\n"), number).replaceAll(
    FIGURE_MARKS,
    (mark, digits) =>
      all[Number(digits) - 1] ? figureMark([...own.add(Number(digits))].indexOf(Number(digits)) + 1) : mark,
  );
  const figures = [...new Set([...own, ...cited])].flatMap((figure) => all[figure - 1] ?? []);
  return { kind, chapter, number, text, pages: [...new Set(parts.map(({ page }) => page))], figures };
}

const LABEL =
  /^\s*(?:(?:exercise|problem|question|answer|solution|习题|例)\s*)?[(（]?(\d+(?:[.-]\d+)*)(?:[.):]\s+|[）、．：]\s*|\s+)(?=\S)/i;

/** The text without the "3." that opens it, which in an answer would read as part of the result. */
function withoutLabel(text: string, number: string | null): string {
  const match = LABEL.exec(text);
  return match && match[1] === number ? text.slice(match[0].length) : text.trim();
}

import { z } from "zod";
import { parsePath, readPath } from "../../fields/path.ts";
import { findField, IMAGE, listOf, nullable, NUMBER, TEXT } from "../../fields/types.ts";
import { getField, isFile, toText, type Row, type Value } from "../../fields/values.ts";
import { drop, fail, type Member } from "../../pipeline/logic.ts";
import { operator } from "../../pipeline/operator.ts";
import { field } from "../../pipeline/params.ts";
import { adding } from "../model/inputs.ts";
import { matchEntries } from "./matching.ts";
import type { Entry } from "./numbering.ts";

const NEEDED = ["kind", "chapter", "number", "text"];

const labelOf = (value: Value): string | null => (value === null || value === "" ? null : toText(value));

const fileOf = (row: Row) => Object.values(row).find(isFile);

export const matchQa = operator({
  name: "match_qa",
  family: "documents",
  summary: "After `extract_qa`: a row for each question with its answer, pages or files apart.",
  details:
    "It calls no model. A solution that follows its question is paired with it; other answers are found by chapter and " +
    "number, first in the question's own file and then in files that hold only answers. Where several fit, none is guessed. " +
    "`question` and `answer` replace `kind` and `text`, and `answer_file`, `answer_pages` and `answer_figures` are added.",
  params: {
    keep_unanswered: z.boolean().default(false).describe("Keeps a question that has no answer, with `answer` null."),
    by: field("A field that names the book, for several books with separate answer keys.").optional(),
  },
  schema({ keep_unanswered }, shaping) {
    const missing = NEEDED.filter((name) => !findField(shaping.input, name));
    if (missing.length > 0) {
      const message = `The rows lack \`${missing.join("`, `")}\`: add \`extract_qa\` before this node.`;
      shaping.wrong("by", { code: "unknown_field", message, subject: missing[0] });
    }
    const added = {
      question: TEXT,
      answer: keep_unanswered ? nullable(TEXT) : TEXT,
      answer_file: nullable(TEXT),
      answer_pages: listOf(NUMBER),
      answer_figures: listOf(IMAGE),
    };
    const input = shaping.input.filter(({ name }) => name !== "kind" && name !== "text");
    return adding({ ...shaping, input }, added, Object.keys(added), "by");
  },
  example: {
    params: {},
    input: [
      { kind: "question", chapter: "1", number: "1", text: "Double 4.", pages: [3] },
      { kind: "question", chapter: "2", number: "1", text: "Halve 90.", pages: [8] },
      { kind: "answer", chapter: "2", number: "1", text: "45", pages: [20] },
    ],
    output: [
      {
        chapter: "2",
        number: "1",
        pages: [8],
        question: "Halve 90.",
        answer: "45",
        answer_file: null,
        answer_pages: [20],
        answer_figures: [],
      },
    ],
  },
  logic({ keep_unanswered, by }, { input }) {
    const steps = by ? parsePath(by, input) : undefined;
    return {
      kind: "group",
      key: (row) => (steps ? readPath(row, steps) : "all"),
      reduce(members) {
        const entries = members.map((member): Entry & { member: Member } => ({
          member,
          kind: labelOf(getField(member.row, "kind")) as Entry["kind"],
          source: fileOf(member.row)?.$file ?? "",
          chapter: labelOf(getField(member.row, "chapter")),
          number: labelOf(getField(member.row, "number")),
        }));
        const { partners, ambiguous } = matchEntries(entries);
        return entries.flatMap((entry) => {
          const { member, kind, chapter, number } = entry;
          const partner = partners.get(entry)?.member;
          if (kind !== "question" && kind !== "answer")
            return { outcome: fail('`kind` must be "question" or "answer".'), from: [member] };
          if (partner)
            return kind === "answer" ? [] : { outcome: paired(member.row, partner.row), from: [member, partner] };
          if (kind === "question" && keep_unanswered) return { outcome: paired(member.row, {}), from: [member] };
          const place = `${number === null ? "no number" : `number ${number}`}${chapter === null ? "" : ` in chapter ${chapter}`}`;
          const reason = ambiguous.has(entry)
            ? `Several questions or answers have ${place}, so none was guessed. If they are of different books, set \`by\`.`
            : `No ${kind === "question" ? "answer" : "question"} was found for the ${kind} with ${place}.`;
          return { outcome: drop(reason), from: [member] };
        });
      },
    };
  },
});

const paired = ({ kind: _, text = null, ...question }: Row, answer: Row): Row => ({
  ...question,
  question: text,
  answer: getField(answer, "text"),
  answer_file: fileOf(answer)?.name ?? null,
  answer_pages: getField(answer, "pages") ?? [],
  answer_figures: getField(answer, "figures") ?? [],
});

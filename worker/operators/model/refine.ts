import { z } from "zod";
import { TEXT } from "../../fields/types.ts";
import { operator } from "../../pipeline/operator.ts";
import { modelParams, newField, textField } from "../../pipeline/params.ts";
import { askObject, askText, instructions, paragraphs, type Material } from "./ask.ts";
import { adding, materialReader, shownFields, textReader } from "./inputs.ts";

const CRITIQUE =
  "Review the draft as a demanding editor would. Any other material is what the draft responds to. Name its specific " +
  "faults, the worst first: errors, things asked for and left out, unclear or needless passages. Say how to mend each. " +
  "Invent no faults: if nothing is worth changing, say so.";

const REWRITE =
  "Rewrite the draft so that it mends the faults that the critique names, and keep all that was right. Reply with the " +
  "new text alone, ready to stand in the draft's place, with no word about the critique or your changes.";

const review = z.object({ critique: z.string().min(1), needs_changes: z.boolean() });

export const refine = operator({
  name: "refine",
  family: "model",
  summary: "Critiques a text, then rewrites it. Also adds `<as>_critique`.",
  details: "Two calls a round. It stops early, keeping the text as it stands, when a critique finds nothing to change.",
  params: {
    ...modelParams,
    field: textField("The text to improve."),
    context: shownFields("Fields that the text responds to, such as its question.").optional(),
    rounds: z.int().min(1).max(5).default(1).describe("The most times to critique and rewrite."),
    as: newField("The field for the improved text.").default("refined"),
    instructions,
  },
  schema: ({ as }, shaping) => adding(shaping, { [as]: TEXT, [`${as}_critique`]: TEXT }, ["refined", `${as}_critique`]),
  example: {
    params: { model: "default", field: "answer", context: ["question"] },
    input: [{ question: "How long is a leap year?", answer: "365 days." }],
    replies: ['{"critique": "It leaves out the extra day.", "needs_changes": true}', "366 days."],
    output: [
      {
        question: "How long is a leap year?",
        answer: "365 days.",
        refined: "366 days.",
        refined_critique: "It leaves out the extra day.",
      },
    ],
  },
  logic(params, { input }) {
    const draftOf = textReader(params.field, input);
    const contextOf = materialReader(params.context ?? [], input);
    return {
      kind: "task",
      async row(row, models) {
        let draft = draftOf(row);
        const critiques: string[] = [];
        while (critiques.length < params.rounds) {
          const material: Material = [...contextOf(row), ["draft", draft]];
          const { critique, needs_changes } = await askObject(models, params, { task: CRITIQUE, material }, review);
          critiques.push(critique);
          if (!needs_changes) break;
          draft = await askText(models, params, { task: REWRITE, material: [...material, ["critique", critique]] });
        }
        return { ...row, [params.as]: draft, [`${params.as}_critique`]: paragraphs(...critiques) };
      },
    };
  },
});

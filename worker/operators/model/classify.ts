import { z } from "zod";
import { listOf, TEXT } from "../../fields/types.ts";
import { operator } from "../../pipeline/operator.ts";
import { advanced, modelParams, newField } from "../../pipeline/params.ts";
import { askObject, instructions, paragraphs } from "./ask.ts";
import { bulleted, meaningsOf, namedMeanings } from "./meanings.ts";
import { adding, checkImages, imageReader, imagesParam, materialReader, shownFields } from "./inputs.ts";

export const classify = operator({
  name: "classify",
  family: "model",
  summary: "Picks one of your labels for each row.",
  details: "A reply that is not one of the labels, exactly as written, is asked for again, and then fails its row.",
  params: {
    ...modelParams,
    fields: shownFields("The fields that the model reads."),
    labels: namedMeanings("The labels: a list, or each label with what it means.", 200),
    as: newField("The field for the label.").default("label"),
    multiple: z.boolean().default(false).describe("Gives a list of all the labels that apply, which may be empty."),
    instructions,
    reason_as: advanced(newField("A field for the model's reason.").optional()),
    images: advanced(imagesParam),
  },
  schema(params, shaping) {
    const { labels, as, multiple, reason_as } = params;
    checkImages(params, shaping);
    if (meaningsOf(labels).size < (multiple ? 1 : 2))
      shaping.unfinished("labels", "Give at least two different labels.");
    if (reason_as === as) shaping.wrong("reason_as", "The reason needs a field other than `as`.");
    return adding(shaping, { [as]: multiple ? listOf(TEXT) : TEXT, ...(reason_as && { [reason_as]: TEXT }) }, [
      "label",
    ]);
  },
  example: {
    params: { model: "default", fields: ["review"], labels: ["positive", "neutral", "negative"], as: "sentiment" },
    input: [{ review: "The lid cracked within a week." }],
    replies: ['{"label": "negative"}'],
    output: [{ review: "The lid cracked within a week.", sentiment: "negative" }],
  },
  logic(params, { input }) {
    const { as, multiple, reason_as } = params;
    const labels = meaningsOf(params.labels);
    const label = z.enum([...labels.keys()]);
    const choice = z.object({ label: multiple ? z.array(label) : label });
    const explained = z.object({ reason: z.string().describe("One sentence."), ...choice.shape });
    const task = paragraphs(
      multiple
        ? "List every label that applies to the material, and no other."
        : "Choose the one label that fits the material best.",
      `The labels, to be given exactly as written here and never translated:\n${bulleted(labels)}`,
    );
    const materialOf = materialReader(params.fields, input);
    const imagesOf = imageReader(params.images, input);
    return {
      kind: "task",
      async row(row, models) {
        const question = { task, material: materialOf(row), images: imagesOf(row) };
        const reply: z.output<typeof choice> & { reason?: string } = await askObject(
          models,
          params,
          question,
          reason_as ? explained : choice,
        );
        const chosen = Array.isArray(reply.label) ? [...new Set(reply.label)] : reply.label;
        return { ...row, [as]: chosen, ...(reason_as && { [reason_as]: reply.reason ?? "" }) };
      },
    };
  },
});

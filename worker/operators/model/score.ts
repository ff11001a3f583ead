import { z } from "zod";
import { NUMBER, TEXT } from "../../fields/types.ts";
import { operator } from "../../pipeline/operator.ts";
import { advanced, modelParams, newField } from "../../pipeline/params.ts";
import { askObject, instructions, paragraphs } from "./ask.ts";
import { adding, checkImages, imageReader, imagesParam, materialReader, shownFields } from "./inputs.ts";
import { bulleted, meaningsOf, namedMeanings } from "./meanings.ts";

export const score = operator({
  name: "score",
  family: "model",
  summary: "Rates rows: adds a number for each criterion, their mean `as`, and `<as>_reason`.",
  details:
    "All criteria are rated in one call. A number off the scale, or a word in its place, is asked for again and then " +
    "fails its row: it is never clamped. No row is dropped, so follow it with `filter`.",
  params: {
    ...modelParams,
    fields: shownFields("The fields that the model reads."),
    criteria: namedMeanings(
      "The criteria: a list, or each name with what earns a high score. Each becomes a field.",
      20,
    ),
    min: z.int().min(-1000).max(1000).default(1).describe("The worst score."),
    max: z.int().min(-1000).max(1000).default(5).describe("The best score."),
    as: newField("The field for the mean. With one criterion, it may be that name.").default("score"),
    instructions,
    images: advanced(imagesParam),
  },
  schema(params, shaping) {
    const { min, max, as } = params;
    const names = [...meaningsOf(params.criteria).keys()];
    checkImages(params, shaping);
    if (names.length === 0) shaping.unfinished("criteria", "Give at least one criterion.");
    if (min >= max) shaping.wrong("max", "`max` must be above `min`.");
    if (names.includes(`${as}_reason`) || (names.length > 1 && names.includes(as))) {
      shaping.wrong(
        "criteria",
        `\`${as}\` and \`${as}_reason\` hold the mean and the reason: name the criteria otherwise.`,
      );
    }
    const scores = Object.fromEntries(names.map((name) => [name, NUMBER]));
    adding(shaping, scores, names, "criteria");
    return adding(shaping, { ...scores, [as]: NUMBER, [`${as}_reason`]: TEXT }, ["score", `${as}_reason`]);
  },
  example: {
    params: {
      model: "default",
      fields: ["question", "answer"],
      criteria: { accuracy: "Nothing false", clarity: "Easy to follow" },
    },
    input: [{ question: "What is a prime?", answer: "A number with two divisors." }],
    replies: ['{"reason": "Right, but terse.", "scores": {"accuracy": 5, "clarity": 4}}'],
    output: [
      {
        question: "What is a prime?",
        answer: "A number with two divisors.",
        accuracy: 5,
        clarity: 4,
        score: 4.5,
        score_reason: "Right, but terse.",
      },
    ],
  },
  logic(params, { input }) {
    const { min, max, as } = params;
    const criteria = meaningsOf(params.criteria);
    const bounded = z.number().min(min).max(max);
    const shape = z.object({
      reason: z.string().min(1).describe("One or two sentences on what decided the scores."),
      scores: z.object(Object.fromEntries(Array.from(criteria.keys(), (name) => [name, bounded]))),
    });
    const task = paragraphs(
      `Rate the material from ${min} (worst) to ${max} (best) on each criterion:\n${bulleted(criteria)}`,
      "Rate each criterion by itself, and use the whole scale: the middle is passable, and the top leaves nothing to mend. " +
        "Length and a confident tone earn nothing. Give your reason first.",
    );
    const materialOf = materialReader(params.fields, input);
    const imagesOf = imageReader(params.images, input);
    return {
      kind: "task",
      async row(row, models) {
        const { reason, scores } = await askObject(
          models,
          params,
          { task, material: materialOf(row), images: imagesOf(row) },
          shape,
        );
        const mean = Object.values(scores).reduce((sum, one) => sum + one, 0) / criteria.size;
        // Rounding error must not put a mean such as that of 3.3 and 3.7 below a threshold of 3.5.
        return { ...row, ...scores, [as]: Number(mean.toPrecision(12)), [`${as}_reason`]: reason };
      },
    };
  },
});

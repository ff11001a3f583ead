import { z } from "zod";
import { listOf, nullable, TEXT, withFields, type FieldType } from "../../fields/types.ts";
import type { Value } from "../../fields/values.ts";
import { operator } from "../../pipeline/operator.ts";
import { advanced, modelParams, newField, prompt } from "../../pipeline/params.ts";
import { allCalls, settingsOf } from "./ask.ts";
import { checkImages, imagesParam } from "./inputs.ts";
import { promptMessage } from "./prompt-message.ts";
import { readText } from "./reply.ts";

export const generate = operator({
  name: "generate",
  family: "model",
  summary: "Writes text from your own prompt; n > 1 gives a list.",
  details:
    "The rendered prompt is sent as the only message. A row fails before any call if a field in the prompt is null, " +
    "or if all of them are blank. Each of the `n` samples is a call of its own: `explode` the list for a row each.",
  params: {
    ...modelParams,
    prompt: prompt("What to ask, with fields as `{{ name }}`."),
    as: newField("The field for the reply's text."),
    n: z.int().min(1).max(64).default(1).describe("How many replies to sample. Above 1, the field is a list."),
    images: imagesParam,
    reasoning_as: advanced(newField("A field for the model's reasoning; null where it shows none.").optional()),
  },
  schema(params, shaping) {
    const { as, n, reasoning_as } = params;
    checkImages(params, shaping);
    if (reasoning_as === as) shaping.wrong("reasoning_as", "The reasoning needs a field other than `as`.");
    const sampled = (type: FieldType): FieldType => (n > 1 ? listOf(type) : type);
    return withFields(shaping.input, {
      [as]: sampled(TEXT),
      ...(reasoning_as && { [reasoning_as]: sampled(nullable(TEXT)) }),
    });
  },
  example: {
    params: { model: "default", prompt: "Answer in one sentence: {{ question }}", as: "answer" },
    input: [{ question: "Why does ice float?" }],
    replies: ["It is less dense than liquid water."],
    output: [{ question: "Why does ice float?", answer: "It is less dense than liquid water." }],
  },
  logic(params, { input }) {
    const { as, n, reasoning_as } = params;
    const messageFor = promptMessage(params, input);
    const sampled = (values: Value[]): Value => (n > 1 ? values : (values[0] ?? null));
    return {
      kind: "task",
      async row(row, models) {
        const request = {
          ...settingsOf(params),
          ...(reasoning_as && { keepReasoning: true }),
          messages: [messageFor(row)],
        };
        const replies = await allCalls(
          Array.from({ length: n }, () => models.ask(request, (reply) => ({ ...reply, text: readText(reply) }))),
        );
        return {
          ...row,
          [as]: sampled(replies.map(({ text }) => text)),
          ...(reasoning_as && { [reasoning_as]: sampled(replies.map(({ reasoning }) => reasoning || null)) }),
        };
      },
    };
  },
});

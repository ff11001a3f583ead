import { z } from "zod";
import { declaredChecker, declaredField, declaredType, toJsonSchema } from "../../fields/json-schema.ts";
import { withFields } from "../../fields/types.ts";
import { getField, type Row } from "../../fields/values.ts";
import { InvalidReply } from "../../models/contract.ts";
import { operator } from "../../pipeline/operator.ts";
import { modelParams, newField, prompt } from "../../pipeline/params.ts";
import { paragraphs, replyFormat, settingsOf } from "./ask.ts";
import { checkImages, imagesParam } from "./inputs.ts";
import { promptMessage } from "./prompt-message.ts";
import { readObject } from "./reply.ts";

export const extract = operator({
  name: "extract",
  family: "model",
  summary: "Adds typed fields from your own prompt.",
  details:
    "The rendered prompt is the only message, and the system prompt gives the schema. One JSON object is read from the " +
    "reply, even amid prose or code fences. A reply that breaks the schema is asked for again, and then fails its row. " +
    "Let a field that may be absent be null (`text?`), or the model will make something up.",
  params: {
    ...modelParams,
    prompt: prompt("What to ask, with fields as `{{ name }}`."),
    fields: z
      .record(newField("A field to add."), declaredField)
      .describe("Each field to add, with its JSON Schema or type."),
    images: imagesParam,
  },
  schema(params, shaping) {
    const fields = Object.entries(params.fields);
    checkImages(params, shaping);
    if (fields.length === 0) shaping.unfinished("fields", "Give at least one field.");
    return withFields(
      shaping.input,
      Object.fromEntries(fields.map(([name, declared]) => [name, declaredType(declared)])),
    );
  },
  example: {
    params: {
      model: "default",
      prompt: "Find the city and the number of nights in: {{ request }}",
      fields: { city: "text", nights: { type: "integer", minimum: 1 } },
    },
    input: [{ request: "Two nights in Porto, please." }],
    replies: ['{"city": "Porto", "nights": 2}'],
    output: [{ request: "Two nights in Porto, please.", city: "Porto", nights: 2 }],
  },
  logic(params, { input }) {
    const messageFor = promptMessage(params, input);
    const fields = Object.entries(params.fields).map(([name, declared]) => ({
      name,
      declared,
      faultOf: declaredChecker(name, declared),
    }));
    const schema = {
      type: "object",
      properties: Object.fromEntries(fields.map(({ name, declared }) => [name, toJsonSchema(declared)])),
      required: fields.map(({ name }) => name),
      additionalProperties: false,
    };
    const settings = { ...settingsOf(params), system: paragraphs(params.system, replyFormat(schema)), schema };
    const check = (object: Row): Row => {
      if (!fields.some(({ name }) => Object.hasOwn(object, name))) {
        throw new InvalidReply(`The object must have the keys ${JSON.stringify(schema.required)}.`);
      }
      const faults = fields.flatMap(({ name, faultOf }) => faultOf(getField(object, name)) ?? []);
      if (faults.length > 0) throw new InvalidReply(faults.join(" "));
      return Object.fromEntries(fields.map(({ name }) => [name, getField(object, name)]));
    };
    return {
      kind: "task",
      row: async (row, models) => ({
        ...row,
        ...(await models.ask({ ...settings, messages: [messageFor(row)] }, ({ text }) => readObject(text, check))),
      }),
    };
  },
});

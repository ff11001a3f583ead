import { listOf, NUMBER } from "../../fields/types.ts";
import { operator } from "../../pipeline/operator.ts";
import { model, newField, textField } from "../../pipeline/params.ts";
import { adding, textReader } from "../model/inputs.ts";

export const embed = operator({
  name: "embed",
  family: "embeddings",
  summary: "Adds a text's vector, which the other embedding operators need.",
  details: "A vector adds 10 to 40 KB to its row, so `select` it away once it has served.",
  params: {
    model: model("embeddings"),
    field: textField("The text to embed."),
    as: newField("The field for the vector.").default("embedding"),
  },
  schema: ({ as }, shaping) => adding(shaping, { [as]: listOf(NUMBER) }, ["embedding"]),
  example: {
    params: { model: "default", field: "text" },
    input: [{ text: "tide tables" }],
    replies: ["[0.6, 0.8]"],
    output: [{ text: "tide tables", embedding: [0.6, 0.8] }],
  },
  logic(params, { input }) {
    const textOf = textReader(params.field, input);
    return {
      kind: "task",
      async row(row, models) {
        const [vector] = await models.embed(params.model, [textOf(row)]);
        if (!vector?.length) throw new Error("The model endpoint gave no vector.");
        return { ...row, [params.as]: vector };
      },
    };
  },
});

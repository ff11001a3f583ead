import { z } from "zod";
import { operators } from "../../operators/index.ts";
import { inputsOf, type Example, type Family } from "../../pipeline/operator.ts";
import { paramsSchema, parseParams, type ParamSchema } from "../../pipeline/parameters.ts";
import { action } from "../action.ts";
import { listOf } from "../shapes.ts";

export const listOperators = action({
  name: "list_operators",
  summary: "Every operator, with its ports and the JSON Schema of its parameters.",
  route: "GET /api/operators",
  access: "public",
  input: z.object({}),
  output: listOf(
    z.object({
      name: z.string(),
      family: z.string() as z.ZodType<Family>,
      summary: z.string(),
      details: z.string().optional(),
      inputs: z.array(z.string()),
      optionalInputs: z.array(z.string()),
      manyInputs: z.boolean(),
      outputs: z.array(z.string()).describe("With no parameters set."),
      params: z.custom<ParamSchema>().meta({ type: "object" }),
      example: z.custom<Example>().meta({ type: "object" }),
    }),
  ),
  run: async () => ({
    items: Array.from(operators.values(), (op) => ({
      name: op.name,
      family: op.family,
      summary: op.summary,
      details: op.details,
      inputs: inputsOf(op),
      optionalInputs: op.optionalInputs ?? [],
      manyInputs: op.manyInputs ?? false,
      outputs: op.outputs?.(parseParams(op, {})) ?? ["out"],
      params: paramsSchema(op),
      example: op.example,
    })),
  }),
});

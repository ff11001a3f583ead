import { z } from "zod";
import { edgeShape, nodeShape } from "../pipeline/mutations.ts";

const named = { name: z.string(), description: z.string() };

/** A pipeline whose datasets, fields and model endpoints are placeholders for the user's. */
export const recipeShape = z.object({
  ...named,
  title: z.string(),
  skill: z.string().describe("The skill that teaches it."),
  datasets: z.array(
    z.object({ ...named, fields: z.array(z.object({ ...named, kind: z.enum(["text", "number", "file"]) })) }),
  ),
  models: z.array(z.object({ ...named, needs: z.enum(["text", "vision", "embeddings"]) })),
  nodes: z.array(nodeShape),
  edges: z.array(edgeShape),
});

export type Recipe = z.output<typeof recipeShape>;

export const mappingShape = z.object({
  datasets: z
    .record(
      z.string(),
      z.object({
        dataset: z.string().min(1).max(100),
        fields: z
          .record(z.string(), z.string().min(1).max(1000))
          .default({})
          .describe("Your field, or a path to it, for each of the recipe's. By default the one of the same name."),
      }),
    )
    .default({})
    .describe("Your dataset for each of the recipe's. One left out leaves its node unfinished."),
  models: z
    .record(z.string(), z.string().min(1).max(100))
    .default({})
    .describe("Your model endpoint for each of the recipe's. One left out leaves its nodes unfinished."),
});

export type Mapping = z.output<typeof mappingShape>;

import { z } from "zod";
import type { Value } from "../fields/values.ts";

export const MAX_NODES = 500;
export const MAX_EDGES = 1500;
const MAX_MUTATIONS = 2000;

const nodeId = z
  .string()
  .regex(/^[\p{L}\p{N}_][\p{L}\p{N}_-]{0,63}$/u, "A node id is 1 to 64 letters, digits, `_` or `-`");
const end = z.string().min(1).max(200);
const params = z.record(z.string(), z.any() as z.ZodType<Value>);
const position = z.object({ x: z.number(), y: z.number() });
const label = z.string().max(200);
/** The place in the list of nodes or edges; by default the end. */
const index = z.int().min(0).optional();

export const pipelineName = z.string().trim().min(1).max(200);

export const nodeShape = z.strictObject({
  id: nodeId,
  op: z.string().max(100),
  params: params.default({}),
  label: label.optional(),
  position: position.optional(),
});

export const edgeShape = z.strictObject({ from: end, to: end });

export const mutationShape = z.discriminatedUnion("type", [
  nodeShape.extend({
    type: z.literal("add_node"),
    /** One source; several, for `union` or for the input ports in order; or a source for each port by name. */
    from: z.union([end, z.array(end).max(MAX_NODES), z.record(z.string(), end)]).optional(),
    index,
  }),
  z.strictObject({ type: z.literal("remove_node"), id: end }),
  z.strictObject({ type: z.literal("set_params"), id: end, params }),
  edgeShape.extend({ type: z.literal("connect"), index }),
  edgeShape.extend({ type: z.literal("disconnect") }),
  z.strictObject({ type: z.literal("move_node"), id: end, position: position.nullable() }),
  z.strictObject({ type: z.literal("label_node"), id: end, label: label.nullable() }),
  z.strictObject({ type: z.literal("rename_node"), id: end, to: nodeId }),
  z.strictObject({ type: z.literal("rename_pipeline"), name: pipelineName }),
]);

export type Mutation = z.output<typeof mutationShape>;

export const batchShape = z.object({
  mutations: z.array(mutationShape).min(1).max(MAX_MUTATIONS),
  id: z.string().min(1).max(100).optional().describe("Makes a resend apply once."),
  baseVersion: z.int().min(0).optional().describe("The version that the edit was made against."),
  dryRun: z.boolean().optional(),
});

export type Batch = z.output<typeof batchShape>;

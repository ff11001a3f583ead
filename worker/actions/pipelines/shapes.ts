import { z } from "zod";
import { edgeShape, MAX_EDGES, MAX_NODES, nodeShape, pipelineName } from "../../pipeline/mutations.ts";
import { problemShape, schemaShape } from "../shapes.ts";

export const inPipeline = z.object({ pipeline: z.string().max(100) });

export const documentShape = z.object({
  name: pipelineName,
  nodes: z.array(nodeShape).max(MAX_NODES).default([]),
  edges: z.array(edgeShape).max(MAX_EDGES).default([]),
});

const portsShape = z.record(z.string(), schemaShape.nullable());

export const checkedShape = z.object({
  schemas: z.record(z.string(), z.object({ inputs: portsShape, outputs: portsShape })),
  problems: z.array(problemShape),
});

export const receiptShape = z.object({ version: z.int(), problems: z.array(problemShape) });

export const createdShape = receiptShape.extend({ id: z.string() });

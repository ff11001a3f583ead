import type { Schema } from "../fields/types.ts";
import type { Capability } from "../models/contract.ts";

/** What a pipeline may refer to in its workspace. */
export interface Catalog {
  datasets: { name: string; rows: number; fields: Schema }[];
  models: { name: string; capabilities: Capability[] }[];
}

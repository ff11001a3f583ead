import type { Operator } from "../pipeline/operator.ts";

export const modelOperators: Operator[] = [];

import type { Operator } from "../pipeline/operator.ts";

export const ruleOperators: Operator[] = [];

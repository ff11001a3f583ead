import type { Registry } from "../pipeline/operator.ts";
import { modelOperators } from "./model-operators.ts";
import { ruleOperators } from "./rule-operators.ts";
import { wholeOperators } from "./whole-operators.ts";

export const operators: Registry = new Map(
  [...wholeOperators, ...ruleOperators, ...modelOperators].map((op) => [op.name, op]),
);

import type { Operator } from "../pipeline/operator.ts";
import { derive } from "./structure/derive.ts";
import { filter } from "./structure/filter.ts";
import { rename } from "./structure/rename.ts";
import { select } from "./structure/select.ts";
import { clean } from "./text/clean.ts";
import { lengthFilter } from "./text/length-filter.ts";

export const ruleOperators: Operator[] = [select, rename, derive, filter, clean, lengthFilter];

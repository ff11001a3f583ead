import type { Operator } from "../pipeline/operator.ts";
import { assert } from "./whole/assert.ts";
import { dataset } from "./whole/dataset.ts";
import { dedupExact } from "./whole/dedup-exact.ts";
import { dedupNear } from "./whole/dedup-near.ts";
import { join } from "./whole/join.ts";
import { output } from "./whole/output.ts";
import { sample } from "./whole/sample.ts";
import { sort } from "./whole/sort.ts";
import { union } from "./whole/union.ts";

export const wholeOperators: Operator[] = [dataset, output, union, join, sort, sample, assert, dedupExact, dedupNear];

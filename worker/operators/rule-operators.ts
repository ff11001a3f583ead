import type { Operator } from "../pipeline/operator.ts";
import { decontaminate } from "./duplicates/decontaminate.ts";
import { format } from "./io/format.ts";
import { seed } from "./io/seed.ts";
import { extractAnswer } from "./reasoning/extract-answer.ts";
import { verifyAnswer } from "./reasoning/verify-answer.ts";
import { vote } from "./reasoning/vote.ts";
import { aggregate } from "./structure/aggregate.ts";
import { code } from "./structure/code.ts";
import { derive } from "./structure/derive.ts";
import { explode } from "./structure/explode.ts";
import { filter } from "./structure/filter.ts";
import { flatten } from "./structure/flatten.ts";
import { parseJsonText } from "./structure/parse-json.ts";
import { rename } from "./structure/rename.ts";
import { route } from "./structure/route.ts";
import { select } from "./structure/select.ts";
import { split } from "./structure/split.ts";
import { chunk } from "./text/chunk.ts";
import { clean } from "./text/clean.ts";
import { compare } from "./text/compare.ts";
import { language } from "./text/language.ts";
import { lengthFilter } from "./text/length-filter.ts";
import { patternFilter } from "./text/pattern-filter.ts";
import { qualityFilter } from "./text/quality-filter.ts";
import { redact } from "./text/redact.ts";

export const ruleOperators: Operator[] = [
  seed,
  format,
  select,
  rename,
  derive,
  flatten,
  explode,
  parseJsonText,
  filter,
  route,
  aggregate,
  split,
  code,
  clean,
  chunk,
  lengthFilter,
  qualityFilter,
  patternFilter,
  language,
  redact,
  compare,
  decontaminate,
  extractAnswer,
  verifyAnswer,
  vote,
];

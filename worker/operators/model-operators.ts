import type { Operator } from "../pipeline/operator.ts";
import { dedupSemantic } from "./embeddings/dedup-semantic.ts";
import { diverseSample } from "./embeddings/diverse-sample.ts";
import { embed } from "./embeddings/embed.ts";
import { retrieve } from "./embeddings/retrieve.ts";
import { extractQa } from "./documents/extract-qa.ts";
import { matchQa } from "./documents/match-qa.ts";
import { readDocument } from "./documents/read-document.ts";
import { classify } from "./model/classify.ts";
import { dialogue } from "./model/dialogue.ts";
import { expand } from "./model/expand.ts";
import { extract } from "./model/extract.ts";
import { generate } from "./model/generate.ts";
import { judge } from "./model/judge.ts";
import { qa } from "./model/qa.ts";
import { refine } from "./model/refine.ts";
import { score } from "./model/score.ts";
import { summarize } from "./model/summarize.ts";

export const modelOperators: Operator[] = [
  generate,
  extract,
  classify,
  score,
  judge,
  refine,
  expand,
  qa,
  dialogue,
  summarize,
  embed,
  retrieve,
  dedupSemantic,
  diverseSample,
  readDocument,
  extractQa,
  matchQa,
];

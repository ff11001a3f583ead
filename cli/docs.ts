import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { operatorsPage, withFunctions } from "./reference.ts";

const docs = join(import.meta.dirname, "../docs");
const expressions = join(docs, "expressions.md");

writeFileSync(join(docs, "operators.md"), await operatorsPage());
writeFileSync(expressions, await withFunctions(readFileSync(expressions, "utf8")));

import { z } from "zod";
import { parsePath } from "../../fields/path.ts";
import { listOf, NUMBER, withFields, type Schema } from "../../fields/types.ts";
import { getField, parseJson, type Row } from "../../fields/values.ts";
import { Fatal } from "../../pipeline/logic.ts";
import { operator } from "../../pipeline/operator.ts";
import { advanced, newField } from "../../pipeline/params.ts";
import { adding } from "../model/inputs.ts";
import { similarity, sizeNote, vectorField, vectorReader, type Vector } from "./vectors.ts";

const MAX_CORPUS = 10_000;
const MAX_TEXT_BYTES = 24 * 2 ** 20;

const encoder = new TextEncoder();
const decoder = new TextDecoder();

function withoutVector(corpus: Schema, path: string): Schema {
  const [top] = parsePath(path, corpus);
  return corpus.filter(({ name }) => name !== top);
}

export const retrieve = operator({
  name: "retrieve",
  family: "embeddings",
  summary: "After `embed` on both inputs: adds the k nearest corpus rows (of up to 10,000).",
  details:
    "The search is exact. Each match holds the corpus row's fields, less its vector, and `similarity` (the cosine), the best " +
    `first. ${sizeNote(MAX_CORPUS, "corpus rows")} Their other fields may total 24 MiB. The rows at \`in\` have no limit.`,
  inputs: ["in", "corpus"],
  params: {
    k: z.int().min(1).max(100).default(3).describe("The most matches for a row."),
    as: newField("The field for the matches.").default("matches"),
    min_similarity: z.number().min(-1).max(1).optional().describe("Leaves out matches less similar than this."),
    field: advanced(vectorField("The vector of each row.")),
    corpus_field: advanced(vectorField("The vector of each corpus row.", "corpus")),
  },
  schema({ as, corpus_field }, shaping) {
    const fields = withFields(withoutVector(shaping.inputAt("corpus"), corpus_field), { similarity: NUMBER });
    return adding(shaping, { [as]: listOf({ kind: "object", fields }) }, ["matches"]);
  },
  example: {
    params: { k: 1 },
    input: {
      in: [{ question: "When is high tide?", embedding: [1, 0] }],
      corpus: [
        { text: "Bus routes", embedding: [0, 1] },
        { text: "Tide tables", embedding: [0.8, 0.6] },
      ],
    },
    output: [
      { question: "When is high tide?", embedding: [1, 0], matches: [{ text: "Tide tables", similarity: 0.8 }] },
    ],
  },
  logic({ k, as, min_similarity = -1, field, corpus_field }, { input, inputAt }) {
    const queryOf = vectorReader(field, input);
    const vectorOf = vectorReader(corpus_field, inputAt("corpus"));
    const names = withoutVector(inputAt("corpus"), corpus_field).map(({ name }) => name);
    const corpus: { vector: Vector; json: Uint8Array }[] = [];
    let bytes = 0;
    return {
      kind: "lookup",
      port: "corpus",
      maxRows: MAX_CORPUS,
      add(row) {
        const json = encoder.encode(
          JSON.stringify(Object.fromEntries(names.map((name) => [name, getField(row, name)]))),
        );
        bytes += json.length;
        if (bytes > MAX_TEXT_BYTES)
          throw new Fatal("The corpus holds over 24 MiB besides its vectors: `select` fewer fields, or fewer rows.");
        corpus.push({ vector: vectorOf(row), json });
      },
      row(row) {
        const query = queryOf(row);
        const best: { json: Uint8Array; score: number }[] = [];
        for (const { vector, json } of corpus) {
          const score = similarity(query, vector);
          if (score < min_similarity || score <= (best[k - 1]?.score ?? -Infinity)) continue;
          best.splice(best.findLastIndex((other) => other.score >= score) + 1, 0, { json, score });
          best.splice(k);
        }
        return {
          ...row,
          [as]: best.map(({ json, score }) => ({ ...parseJson<Row>(decoder.decode(json)), similarity: score })),
        };
      },
    };
  },
});

import { z } from "zod";
import { BOOLEAN, TEXT } from "../../fields/types.ts";
import type { RowModels } from "../../models/contract.ts";
import { operator } from "../../pipeline/operator.ts";
import { advanced, longText, modelParams, newField } from "../../pipeline/params.ts";
import { allCalls, askObject, paragraphs, type Asker, type Question } from "./ask.ts";
import {
  adding,
  checkImages,
  imageReader,
  imagesParam,
  materialReader,
  shownField,
  shownFields,
  textReader,
} from "./inputs.ts";

const reason = z.string().min(1).describe("One or two sentences.");
const passing = z.object({ reason, pass: z.boolean() });
const preferring = z.object({ reason, better: z.enum(["first", "second", "tie"]) });

interface Candidate {
  name: string;
  text: string;
}

export const judge = operator({
  name: "judge",
  family: "model",
  summary:
    'True or false by your criteria, with `<as>_reason`. With two candidates: the better field\'s name, or "tie".',
  details:
    "No row is dropped, so follow it with `filter`. Two candidates are compared twice, once in each order, since models " +
    'favour a position; unless both calls pick the same one, the verdict is "tie".',
  params: {
    ...modelParams,
    fields: shownFields("The fields that the model reads. With candidates: what both respond to."),
    criteria: longText("What a row must satisfy to pass, or what makes one candidate better."),
    candidates: z.array(shownField("A candidate.")).length(2).optional().describe("Two fields to choose between."),
    as: newField("The field for the verdict.").default("verdict"),
    images: advanced(imagesParam),
  },
  schema(params, shaping) {
    const { as, candidates } = params;
    checkImages(params, shaping);
    if (candidates && new Set([...candidates, "tie"]).size < 3) {
      shaping.wrong("candidates", "Give two different fields, neither of them named `tie`.");
    }
    return adding(shaping, { [as]: candidates ? TEXT : BOOLEAN, [`${as}_reason`]: TEXT }, ["verdict", `${as}_reason`]);
  },
  example: {
    params: {
      model: "default",
      fields: ["problem"],
      criteria: "The problem gives all that is needed to solve it.",
      as: "solvable",
    },
    input: [{ problem: "A train leaves at noon. When does it arrive?" }],
    replies: ['{"reason": "No speed or distance is given.", "pass": false}'],
    output: [
      {
        problem: "A train leaves at noon. When does it arrive?",
        solvable: false,
        solvable_reason: "No speed or distance is given.",
      },
    ],
  },
  logic(params, { input }) {
    const { as, criteria } = params;
    const candidates = params.candidates?.map((name) => ({ name, read: textReader(name, input) }));
    // A candidate that is also among the fields would give away which is which.
    const materialOf = materialReader(
      params.fields.filter((name) => !params.candidates?.includes(name)),
      input,
    );
    const imagesOf = imageReader(params.images, input);
    const task = candidates
      ? paragraphs(
          `Decide which of the two candidates is better by these criteria:\n${criteria}`,
          "Their order and their length count for nothing. In your reason, tell them apart by what they say, not by their place.",
        )
      : paragraphs(
          `Decide whether the material meets these criteria:\n${criteria}`,
          "Check its claims and its working yourself. It passes only if it meets them all. Give your reason first.",
        );
    return {
      kind: "task",
      async row(row, models) {
        const question = { task, material: materialOf(row), images: imagesOf(row) };
        const [a, b] = candidates?.map(({ name, read }) => ({ name, text: read(row) })) ?? [];
        const judged =
          a && b ? await compare(models, params, question, a, b) : await askObject(models, params, question, passing);
        return { ...row, [as]: "pass" in judged ? judged.pass : judged.winner, [`${as}_reason`]: judged.reason };
      },
    };
  },
});

async function compare(models: RowModels, asker: Asker, question: Question, a: Candidate, b: Candidate) {
  if (a.text === b.text) return { winner: "tie", reason: "The candidates are the same." };
  const ask = async (first: Candidate, second: Candidate) => {
    const material: Question["material"] = [
      ...question.material,
      ["first_candidate", first.text],
      ["second_candidate", second.text],
    ];
    const reply = await askObject(models, asker, { ...question, material }, preferring);
    return { winner: { first: first.name, second: second.name, tie: "tie" }[reply.better], reason: reply.reason };
  };
  const [one, other] = await allCalls([ask(a, b), ask(b, a)]);
  return one && one.winner === other?.winner
    ? one
    : { winner: "tie", reason: "The choice changed with the order of the candidates." };
}

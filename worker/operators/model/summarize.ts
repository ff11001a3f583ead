import { z } from "zod";
import { TEXT } from "../../fields/types.ts";
import { InvalidReply, PREVIEW_CALLS } from "../../models/contract.ts";

import { operator } from "../../pipeline/operator.ts";
import { advanced, modelParams, newField, textField } from "../../pipeline/params.ts";
import { splitText } from "../text/pieces.ts";
import { allCalls, askText, instructions } from "./ask.ts";
import { adding, textReader } from "./inputs.ts";

const FAITHFUL =
  "Keep the names, figures and conclusions that matter most, add nothing, and reply with the summary alone.";

/** Leaves a preview the calls to join up the summaries of these pieces. */
const PREVIEW_PIECES = PREVIEW_CALLS - 6;

export const PARTIAL_SUMMARY = "[Preview of the first";

export const summarize = operator({
  name: "summarize",
  family: "model",
  summary: "Summarises a text of any length; no `chunk` needed.",
  details:
    "A text longer than `piece_chars` is summarised in pieces, and those summaries again, until they fit one call. So all " +
    "of it is read, and each row gives one summary. `words` is asked of the model, not enforced. " +
    `A preview reads only the first ${PREVIEW_PIECES} pieces, and its summary says so.`,
  params: {
    ...modelParams,
    field: textField("The text."),
    words: z.int().min(5).max(3000).default(120).describe("About the most words in the summary."),
    as: newField("The field for the summary.").default("summary"),
    instructions,
    piece_chars: advanced(
      z
        .int()
        .min(2000)
        .max(2_000_000)
        .default(24_000)
        .describe("The most characters in one call. Lower it for a model with a small context."),
    ),
  },
  schema: ({ as }, shaping) => adding(shaping, { [as]: TEXT }, ["summary"]),
  example: {
    params: { model: "default", field: "minutes", words: 10 },
    input: [{ minutes: "The board met on Monday. After a long debate it voted to repair the pier before the summer." }],
    replies: ["The board voted to repair the pier."],
    output: [
      {
        minutes: "The board met on Monday. After a long debate it voted to repair the pier before the summer.",
        summary: "The board voted to repair the pier.",
      },
    ],
  },
  logic(params, { input, sample }) {
    const { words, piece_chars: size } = params;
    const textOf = textReader(params.field, input);
    const ofPiece = `The text is one part of a long document. Summarise it in at most ${Math.ceil(size / 60)} words. ${FAITHFUL}`;
    // Each round must shrink the text, or the rounds would never end.
    const shortEnough = (summary: string): void => {
      if (summary.length > size / 4)
        throw new InvalidReply(`The summary is too long: keep it under ${size >> 2} characters.`);
    };
    return {
      kind: "task",
      async row(row, models) {
        let text = textOf(row).trim();
        let subject = "Summarise the text";
        let notice = "";
        while (text.length > size) {
          const pieces = splitText(text, { size, unit: "chars" }).map(({ start, end }) => text.slice(start, end));
          if (sample && pieces.length > PREVIEW_PIECES) {
            notice = `${PARTIAL_SUMMARY} ${PREVIEW_PIECES} of ${pieces.length} pieces] `;
            pieces.length = PREVIEW_PIECES;
          }
          const summaries = pieces.map((piece) =>
            askText(models, params, { task: ofPiece, material: [["text", piece]] }, shortEnough),
          );
          text = (await allCalls(summaries)).join("\n\n");
          subject = "The text holds summaries of the parts of one document, in order. Summarise the whole document";
        }
        const task = `${subject} in at most ${words} words. ${FAITHFUL}`;
        return { ...row, [params.as]: notice + (await askText(models, params, { task, material: [["text", text]] })) };
      },
    };
  },
});

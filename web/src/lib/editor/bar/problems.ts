import type { Problem } from "#worker/pipeline/problems.ts";
import type { Editor } from "../state/editor.svelte.ts";

/** All that stands in the way of a run: the pipeline's problems, and what was typed here and refused. */
export const obstaclesOf = ({ drafts, session }: Editor): Problem[] => [
  ...drafts.refused.map(({ node, param, error }): Problem => {
    const reason = error?.problems?.[0]?.message ?? error?.message;
    return { code: "unsaved", severity: "wrong", node, param, message: `\`${param}\` is not saved. ${reason}` };
  }),
  ...session.confirmed.problems,
];

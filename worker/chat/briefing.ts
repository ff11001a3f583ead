import type { Context } from "../actions/action.ts";
import type { ChatMessage } from "../models/contract.ts";
import type { Turn } from "../pipeline/turn.ts";
import { describeWorkspace, GUIDE } from "../tools/get-context.ts";
import { clip, lines } from "../tools/text/data.ts";

const EARLIER_TURNS_CHARS = 24_000;
const WORKSPACE_CHARS = 20_000;

/** The same for every turn and workspace, so that providers can cache it. */
export const SYSTEM_PROMPT = `You are the assistant in Sluice, beside the canvas of one data pipeline. The user watches your edits appear, and also edits by hand.

Each of their messages comes with the workspace and the pipeline as they are now, so there is no \`get_context\` to call, and your tools act on this pipeline. Trust that over anything said earlier. Preview freely. Run only when the user wants the result; a run that costs money waits for their approval. They can see the canvas and your tool calls, so give no links, and answer in a few sentences of their own language.

${GUIDE}`;

/** An earlier turn without its tool results, which are stale, and in a form that any endpoint accepts. */
function recall({ text, steps, status, undone, approval }: Turn): ChatMessage[] {
  const said = lines(
    ...steps.map((step) => (step.type === "text" ? step.text : `[${step.title}: ${step.state}]`)),
    status !== "done" && `[This turn ${status === "stopped" ? "was stopped" : "failed"}.]`,
    undone && "[The user has since undone this turn's edits.]",
    approval && `[The run: ${approval.run ?? approval.state}]`,
  );
  return [
    { role: "user", text },
    { role: "assistant", text: clip(said, 4000) || "[No reply.]", toolCalls: [] },
  ];
}

/** The messages that open a turn: the turns before it, then the pipeline as it is now, and the request. */
export async function openingMessages(
  turn: Turn,
  earlier: Turn[],
  pipeline: string,
  context: Context,
): Promise<ChatMessage[]> {
  const recalled = earlier.map(recall);
  while (JSON.stringify(recalled).length > EARLIER_TURNS_CHARS) recalled.shift();
  const text = lines(
    await describeWorkspace(context, pipeline, WORKSPACE_CHARS),
    turn.selected.length > 0 && `\nThe user has selected: ${turn.selected.join(", ")}`,
    `\n# The user's message\n${turn.text}`,
  );
  return [...recalled.flat(), { role: "user", text }];
}

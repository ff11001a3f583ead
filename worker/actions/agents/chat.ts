import { z } from "zod";
import { authorOf } from "../../auth/caller.ts";
import { pipelineOf } from "../../objects/stubs.ts";
import { checkReference } from "../../pipeline/references.ts";
import { Refusal } from "../../pipeline/refusal.ts";
import { action, type Context } from "../action.ts";
import { perform } from "../perform.ts";
import { rulesOf } from "../pipelines/editor.ts";
import { inPipeline } from "../pipelines/shapes.ts";
import { undoVersions } from "../pipelines/undo-versions.ts";
import { budgetShape } from "../runs/inputs.ts";
import { startRun } from "../runs/start-run.ts";
import { done, listOf } from "../shapes.ts";
import { turnShape } from "./shapes.ts";

const chatOf = ({ env, workspace }: Context, pipeline: string) => pipelineOf(env, workspace, pipeline).chat;

const inTurn = inPipeline.extend({ turn: z.string().max(100) });

export const getChat = action({
  name: "get_chat",
  summary: "The latest turns of the pipeline's chat, oldest first.",
  route: "GET W/pipelines/:pipeline/chat",
  access: "viewer",
  input: inPipeline.extend({ limit: z.int().min(1).max(200).default(50) }),
  output: listOf(turnShape),
  run: async ({ pipeline, limit }, context) => ({ items: await chatOf(context, pipeline).latest(limit) }),
});

export const sendChat = action({
  name: "send_chat",
  summary: "Starts a turn of the built-in assistant. Its progress arrives on the socket.",
  route: "POST W/pipelines/:pipeline/chat",
  access: "editor",
  personOnly: true,
  input: inPipeline.extend({
    text: z.string().trim().min(1).max(20_000),
    selected: z.array(z.string().max(64)).max(500).default([]).describe("The nodes that the person has selected."),
    model: z.string().max(100).optional().describe("A model endpoint; by default the first that writes text."),
  }),
  output: turnShape,
  async run({ pipeline, text, selected, model }, context) {
    const { catalog } = await rulesOf(context);
    const name = model ?? catalog.models.find(({ capabilities }) => capabilities.includes("text"))?.name;
    if (name === undefined)
      throw new Refusal(422, "no_model", "The chat needs a model endpoint. Add one under Models.");
    const [fault] = checkReference(name, { role: "model", needs: "text" }, () => null, catalog);
    if (fault) throw new Refusal(422, fault.code, fault.message);
    return chatOf(context, pipeline).begin(authorOf(context.caller), { text, selected, model: name });
  },
});

export const stopChat = action({
  name: "stop_chat",
  summary: "Stops the turn that is under way. What it has committed stays.",
  route: "POST W/pipelines/:pipeline/chat/stop",
  access: "editor",
  input: inPipeline,
  output: done,
  async run({ pipeline }, context) {
    await chatOf(context, pipeline).stop();
    return { ok: true as const };
  },
});

export const clearChat = action({
  name: "clear_chat",
  summary: "Deletes the transcript. The pipeline and its history stay.",
  route: "DELETE W/pipelines/:pipeline/chat",
  access: "editor",
  input: inPipeline,
  output: done,
  async run({ pipeline }, context) {
    await chatOf(context, pipeline).clear();
    return { ok: true as const };
  },
});

export const undoTurn = action({
  name: "undo_turn",
  summary: "Takes back all the edits of one turn, as one new commit.",
  route: "POST W/pipelines/:pipeline/chat/turns/:turn/undo",
  access: "editor",
  input: inTurn,
  output: turnShape,
  async run({ pipeline, turn }, context) {
    const chat = chatOf(context, pipeline);
    if ((await chat.get(turn)).status === "running") await chat.stop();
    const { versions, undone } = await chat.get(turn);
    if (undone || versions.length === 0) throw new Refusal(409, "nothing_to_undo", "This turn has no edits to undo.");
    await perform(undoVersions, { pipeline, versions }, context);
    return chat.report(turn, { undone: true });
  },
});

export const approveRun = action({
  name: "approve_run",
  summary: "Starts or declines the run that a turn asked about.",
  route: "POST W/pipelines/:pipeline/chat/turns/:turn/approve",
  access: "editor",
  personOnly: true,
  input: inTurn.extend({ approve: z.boolean().default(true), budget: budgetShape.optional() }),
  output: turnShape,
  async run({ pipeline, turn, approve, budget }, context) {
    const chat = chatOf(context, pipeline);
    const answered = await chat.answer(turn, "asked", { state: approve ? "approved" : "declined" });
    if (!approve) return answered;
    const started = await perform(startRun, { pipeline, budget, limit: answered.approval?.limit }, context).catch(
      async (error: unknown) => {
        await chat.answer(turn, "approved", { state: "asked" });
        throw error;
      },
    );
    return chat.answer(turn, "approved", { run: started.id });
  },
});

import { z } from "zod";
import { socketRequest } from "../../objects/pipeline/sockets.ts";
import { pipelineStub } from "../../objects/stubs.ts";
import { Refusal } from "../../pipeline/refusal.ts";
import { newId } from "../../storage/ids.ts";
import { action } from "../action.ts";
import { editorOf } from "./editor.ts";
import { inPipeline } from "./shapes.ts";

export const openSocket = action({
  name: "open_socket",
  summary: "A WebSocket that sends a snapshot and then every change, and takes edits.",
  route: "GET W/pipelines/:pipeline/socket",
  access: "viewer",
  input: inPipeline.extend({
    client: z.string().min(1).max(100).optional().describe("Names one tab, across reconnections."),
  }),
  output: "application/json",
  async run({ pipeline, client = newId("client") }, context) {
    await editorOf(context, pipeline).current();
    if (context.request?.headers.get("Upgrade")?.toLowerCase() !== "websocket") {
      throw new Refusal(400, "upgrade_required", "Open this address as a WebSocket.");
    }
    return pipelineStub(context.env, context.workspace, pipeline).fetch(socketRequest(context.caller, client));
  },
});

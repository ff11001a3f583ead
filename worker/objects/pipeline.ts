import migrations from "../../drizzle/pipeline/migrations.js";
import { PartsObject, type Host } from "./host.ts";
import { Agents } from "./pipeline/agents.ts";
import { Chat } from "./pipeline/chat.ts";
import { Deliveries } from "./pipeline/deliveries.ts";
import { Editor } from "./pipeline/editor.ts";
import { Notices } from "./pipeline/notices.ts";
import { Reviews } from "./pipeline/reviews.ts";
import { Runs } from "./pipeline/runs.ts";
import { Schedules } from "./pipeline/schedules.ts";
import { Sockets } from "./pipeline/sockets.ts";
import { Triggers } from "./pipeline/triggers.ts";
import { Webhooks } from "./pipeline/webhooks.ts";

export interface PipelineParts {
  editor: Editor;
  sockets: Sockets;
  runs: Runs;
  reviews: Reviews;
  agents: Agents;
  chat: Chat;
  triggers: Triggers;
  webhooks: Webhooks;
  schedules: Schedules;
  notices: Notices;
  deliveries: Deliveries;
}

export type PipelineHost = Host<PipelineParts> & { workspace: string; pipeline: string };

/** One pipeline with its history, sockets, runs, chat and triggers. It is named `<workspace>/<pipeline>`. */
export class PipelineObject extends PartsObject<PipelineParts> {
  constructor(state: DurableObjectState, env: Env) {
    super(state, env, migrations);
    state.setWebSocketAutoResponse(new WebSocketRequestResponsePair("ping", "pong"));
  }

  protected makeParts(base: Host<PipelineParts>): PipelineParts {
    const [workspace = "", pipeline = ""] = (this.ctx.id.name ?? "").split("/");
    const host = Object.assign(base, { workspace, pipeline });
    return {
      editor: new Editor(host),
      sockets: new Sockets(host),
      runs: new Runs(host),
      reviews: new Reviews(host),
      agents: new Agents(host),
      chat: new Chat(host),
      triggers: new Triggers(host),
      webhooks: new Webhooks(host),
      schedules: new Schedules(host),
      notices: new Notices(host),
      deliveries: new Deliveries(host),
    };
  }

  override fetch(request: Request): Promise<Response> {
    return this.host.parts.sockets.accept(request);
  }

  override webSocketMessage(socket: WebSocket, message: string | ArrayBuffer): Promise<void> {
    return this.host.parts.sockets.receive(socket, message);
  }

  override webSocketClose(socket: WebSocket): void {
    this.host.parts.sockets.leave(socket);
  }
}

import type { Author } from "../../pipeline/protocol.ts";
import type { PipelineHost } from "../pipeline.ts";

/** The version that each agent last saw, so that one that names none still cannot undo a person's edit unawares (P7). */
export class Agents {
  readonly #host: PipelineHost;

  constructor(host: PipelineHost) {
    this.#host = host;
  }

  seen(agent: string): number | undefined {
    return this.#host.state.storage.kv.get<number>(`seen/${agent}`);
  }

  /** Also shows the agent on open canvases, at the nodes that it is working on. */
  saw(author: Author, version: number, nodes: string[]): void {
    if (this.seen(author.id) !== version) this.#host.state.storage.kv.put(`seen/${author.id}`, version);
    this.#host.parts.sockets.visit(author, nodes);
  }

  forget(agent: string): void {
    this.#host.state.storage.kv.delete(`seen/${agent}`);
    this.#host.parts.sockets.onTimer(agent);
  }
}

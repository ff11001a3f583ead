import type { PipelineHost } from "../pipeline.ts";

export class Chat {
  protected readonly host: PipelineHost;

  constructor(host: PipelineHost) {
    this.host = host;
  }
}

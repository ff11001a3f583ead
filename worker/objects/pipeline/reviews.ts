import type { PipelineHost } from "../pipeline.ts";

export class Reviews {
  protected readonly host: PipelineHost;

  constructor(host: PipelineHost) {
    this.host = host;
  }
}

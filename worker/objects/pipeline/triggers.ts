import type { PipelineHost } from "../pipeline.ts";

export class Triggers {
  protected readonly host: PipelineHost;

  constructor(host: PipelineHost) {
    this.host = host;
  }
}

import type { PipelineHost } from "../pipeline.ts";

export class Runs {
  protected readonly host: PipelineHost;

  constructor(host: PipelineHost) {
    this.host = host;
  }
}

import type { PipelineHost } from "../pipeline.ts";

export class Notices {
  protected readonly host: PipelineHost;

  constructor(host: PipelineHost) {
    this.host = host;
  }

  /** Called once each time that a run ends or pauses. */
  runStopped(_run: string): void {}
}

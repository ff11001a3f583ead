import type { RunFilter } from "../../actions/runs/get-runs.ts";
import type { Run, RunSummary } from "../../actions/runs/shapes.ts";
import type { Author } from "../../pipeline/protocol.ts";
import { notFound, Refusal } from "../../pipeline/refusal.ts";
import type { Manifest } from "../../storage/manifest.ts";
import type { PipelineHost } from "../pipeline.ts";

export interface RunRequest {
  author: Author;
  /** Starting the same id again gives the run that it already names. */
  id?: string;
  version?: number;
  budget?: number;
  limit?: number;
  bypassCache?: boolean;
  /** Rows that stand in for datasets, by name. They are stored below `runs/<id>/`. */
  standIns?: Record<string, Manifest>;
}

export class Runs {
  protected readonly host: PipelineHost;

  constructor(host: PipelineHost) {
    this.host = host;
  }

  start(_request: RunRequest): Promise<Run> {
    throw new Refusal(503, "unavailable", "Runs are not available yet.");
  }
  retry(_id: string, _request: RunRequest): Promise<Run> {
    throw notFound("run");
  }
  get(_id: string): Run {
    throw notFound("run");
  }
  list(_filter: RunFilter): RunSummary[] {
    return [];
  }
  pause(_id: string, _by: string): Promise<Run> {
    throw notFound("run");
  }
  resume(_id: string, _budget?: number): Promise<Run> {
    throw notFound("run");
  }
  cancel(_id: string): Promise<Run> {
    throw notFound("run");
  }
  remove(_id: string): Promise<void> {
    throw notFound("run");
  }
}

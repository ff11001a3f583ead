import type { RunFilter } from "../../actions/runs/get-runs.ts";
import type { RunSummary } from "../../actions/runs/shapes.ts";
import { notFound } from "../../pipeline/refusal.ts";
import type { WorkspaceHost } from "../workspace.ts";

export class RunIndex {
  protected readonly host: WorkspaceHost;

  constructor(host: WorkspaceHost) {
    this.host = host;
  }

  list(_filter: RunFilter): RunSummary[] {
    return [];
  }
  pipelineOf(_run: string): string {
    throw notFound("run");
  }
}

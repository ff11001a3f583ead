import migrations from "../../drizzle/workspace/migrations.js";
import { PartsObject, type Host } from "./host.ts";
import { Audit } from "./workspace/audit.ts";
import { Datasets } from "./workspace/datasets.ts";
import { Endpoints } from "./workspace/endpoints.ts";
import { Imports } from "./workspace/imports.ts";
import { Ledger } from "./workspace/ledger.ts";
import { Pipelines } from "./workspace/pipelines.ts";
import { Quotas } from "./workspace/quotas.ts";
import { RunIndex } from "./workspace/run-index.ts";
import { Spend } from "./workspace/spend.ts";

export interface WorkspaceParts {
  pipelines: Pipelines;
  runs: RunIndex;
  datasets: Datasets;
  imports: Imports;
  endpoints: Endpoints;
  spend: Spend;
  ledger: Ledger;
  quotas: Quotas;
  audit: Audit;
}

export type WorkspaceHost = Host<WorkspaceParts> & { workspace: string };

/** The catalogue of one workspace. It is named by the workspace's id. */
export class WorkspaceObject extends PartsObject<WorkspaceParts> {
  constructor(state: DurableObjectState, env: Env) {
    super(state, env, migrations);
  }

  protected makeParts(base: Host<WorkspaceParts>): WorkspaceParts {
    const host = Object.assign(base, { workspace: this.ctx.id.name ?? "" });
    return {
      pipelines: new Pipelines(host),
      runs: new RunIndex(host),
      datasets: new Datasets(host),
      imports: new Imports(host),
      endpoints: new Endpoints(host),
      spend: new Spend(host),
      ledger: new Ledger(host),
      quotas: new Quotas(host),
      audit: new Audit(host),
    };
  }
}

import type { Catalog } from "../../pipeline/catalog.ts";
import type { WorkspaceHost } from "../workspace.ts";

export class Endpoints {
  protected readonly host: WorkspaceHost;

  constructor(host: WorkspaceHost) {
    this.host = host;
  }

  catalog(): Catalog["models"] {
    return [];
  }
}

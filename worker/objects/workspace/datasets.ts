import type { Catalog } from "../../pipeline/catalog.ts";
import type { WorkspaceHost } from "../workspace.ts";

export class Datasets {
  protected readonly host: WorkspaceHost;

  constructor(host: WorkspaceHost) {
    this.host = host;
  }

  catalog(): Catalog["datasets"] {
    return [];
  }

  storedBytes(): number {
    return 0;
  }
}

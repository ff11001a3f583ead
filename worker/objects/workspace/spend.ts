import type { WorkspaceHost } from "../workspace.ts";

export class Spend {
  protected readonly host: WorkspaceHost;

  constructor(host: WorkspaceHost) {
    this.host = host;
  }
}

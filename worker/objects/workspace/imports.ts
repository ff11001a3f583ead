import type { WorkspaceHost } from "../workspace.ts";

export class Imports {
  protected readonly host: WorkspaceHost;

  constructor(host: WorkspaceHost) {
    this.host = host;
  }
}

import type { WorkspaceHost } from "../workspace.ts";

export class RunIndex {
  protected readonly host: WorkspaceHost;

  constructor(host: WorkspaceHost) {
    this.host = host;
  }

  storedBytes(): number {
    return 0;
  }

  active(): number {
    return 0;
  }
}

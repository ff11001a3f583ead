import type { Author } from "../../pipeline/protocol.ts";
import type { WorkspaceHost } from "../workspace.ts";

export class Audit {
  protected readonly host: WorkspaceHost;

  constructor(host: WorkspaceHost) {
    this.host = host;
  }

  record(_entry: { author: Author; action: string; detail: string }): void {}
}

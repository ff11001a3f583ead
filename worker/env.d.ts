interface Env {
  ASSETS: Fetcher;
  DB: D1Database;
  BUCKET: R2Bucket;
  OAUTH_KV: KVNamespace;
  WORKSPACE: DurableObjectNamespace<import("./objects/workspace.ts").WorkspaceObject>;
  PIPELINE: DurableObjectNamespace<import("./objects/pipeline.ts").PipelineObject>;
  GATE: DurableObjectNamespace<import("./objects/gate.ts").GateObject>;
  LANE: DurableObjectNamespace<import("./objects/lane.ts").LaneObject>;
  ASSISTANT: DurableObjectNamespace<import("./chat/assistant.ts").AssistantObject>;
  RUN: Workflow;
  IMPORT: Workflow;

  /** Where users reach the service, with no trailing slash. */
  PUBLIC_ORIGIN: string;
  /** Set only by the local server, which listens on loopback. Allows private outbound URLs (T3). */
  LOCAL?: "true";
  /** Signs sessions and links. */
  AUTH_SECRET: string;
  /** Encrypts provider keys and webhook secrets. */
  ENCRYPTION_KEY: string;

  STORAGE_QUOTA_GB?: string;
  CONCURRENT_RUNS?: string;
  /** `closed` admits only those who hold an invitation. */
  SIGN_UP?: string;
  /** With `EMAIL_FROM`, sends password recovery and address confirmation. */
  EMAIL?: SendEmail;
  EMAIL_FROM?: string;
  GITHUB_CLIENT_ID?: string;
  GITHUB_CLIENT_SECRET?: string;
}

declare module "*.md" {
  const text: string;
  export default text;
}

declare module "*.sql" {
  const text: string;
  export default text;
}

declare module "*.wasm" {
  const module: WebAssembly.Module;
  export default module;
}

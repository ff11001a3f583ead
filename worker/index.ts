import { app } from "./http/app.ts";

export { AssistantObject } from "./chat/assistant.ts";
export { GateObject } from "./objects/gate.ts";
export { LaneObject } from "./objects/lane.ts";
export { PipelineObject } from "./objects/pipeline.ts";
export { WorkspaceObject } from "./objects/workspace.ts";
export { ImportWorkflow } from "./runs/import-workflow.ts";
export { RunWorkflow } from "./runs/run-workflow.ts";

export default { fetch: app.fetch } satisfies ExportedHandler<Env>;

export const pipelineActions = [] as const;

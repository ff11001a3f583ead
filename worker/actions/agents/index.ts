export const agentActions = [] as const;

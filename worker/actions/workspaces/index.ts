export const workspaceActions = [] as const;

export const runActions = [] as const;

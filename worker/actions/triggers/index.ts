export const triggerActions = [] as const;

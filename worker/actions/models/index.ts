export const modelActions = [] as const;

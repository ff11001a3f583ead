export const resultActions = [] as const;

export const datasetActions = [] as const;

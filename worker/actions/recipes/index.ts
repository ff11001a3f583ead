export const recipeActions = [] as const;

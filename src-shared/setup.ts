export const setupOperations = {}

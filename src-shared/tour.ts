export const tourOperations = {}

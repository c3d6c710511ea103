export const skillOperations = {}

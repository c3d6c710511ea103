export const composerOperations = {}

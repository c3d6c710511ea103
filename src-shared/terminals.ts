export const terminalOperations = {}

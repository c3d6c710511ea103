export const attentionOperations = {}

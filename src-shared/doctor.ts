export const doctorOperations = {}

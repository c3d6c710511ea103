export const CHANGE_SUMMARIES = {
  'changes.net': 'Count the lines that several changes of a path add up to',
}

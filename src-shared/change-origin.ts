/** The tool of a change that the user made by reverting a hunk. */
export const REVIEW = 'review'

/** Names a call within its session. */
export function callKey(turn: number, callId: string): string {
  return `${turn} ${callId}`
}

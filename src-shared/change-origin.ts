/** The tool of a change that the user made by reverting a hunk. */
export const REVIEW = 'review'

/** Names a call within its session. */
export function callKey(turn: number, callId: string): string {
  return `${turn} ${callId}`
}

/** Whether a recorded call is `call` itself, or was made by a sub-agent or a task that `call` started. */
export function isFromCall(recorded: string, call: string): boolean {
  return recorded === call || recorded.startsWith(`${call}/`)
}

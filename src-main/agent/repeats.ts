import type { ToolCall, ToolResult } from '@shared/messages'

export const MAX_REPEATS = 4

/** Counts the steps in a row that made the same calls and saw each of them fail. */
export class Repeats {
  private signature = ''
  private count = 0

  isStuck(calls: readonly ToolCall[], results: readonly ToolResult[]): boolean {
    const failed = results.length > 0 && results.every(({ outcome }) => outcome !== 'ok')
    const signature = failed ? JSON.stringify(calls.map((call) => [call.name, call.arguments])) : ''
    this.count = signature === this.signature ? this.count + 1 : 1
    this.signature = signature
    return failed && this.count >= MAX_REPEATS
  }
}

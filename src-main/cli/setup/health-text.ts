import type { Health } from '@shared/doctor'
import { paint, printable, type Style } from '../terminal-text'

const STYLES: Record<Health, Style> = { ok: 'green', warning: 'yellow', failed: 'red' }
const LEAST_ROOM = 40

export const STATUS_WIDTH = 'warning'.length

export function statusWord(status: Health): string {
  return paint(process.stdout, STYLES[status], status.padEnd(STATUS_WIDTH))
}

/** Text for a column that starts at `indent`. In a terminal it wraps between words, and in a pipe it does not. */
export function hanging(text: string, indent: number): string {
  const room = process.stdout.isTTY ? Math.max(process.stdout.columns - indent - 1, 0) : 0
  const longLine = new RegExp(`(?=.{${room + 1}})(.{0,${room}}|\\S+) (.*)`)
  const wrap = (line: string): string[] => {
    const [whole, head, rest] = (room >= LEAST_ROOM && longLine.exec(line)) || []
    return whole === line && head && rest ? [head, ...wrap(rest)] : [line]
  }
  return printable(text)
    .split('\n')
    .flatMap(wrap)
    .join(`\n${' '.repeat(indent)}`)
}

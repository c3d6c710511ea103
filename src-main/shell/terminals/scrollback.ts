import type { TerminalOutput } from '@shared/terminals'
import { headOf } from '../../workspace/lines'

const KEPT_CHARS = 512 * 1024
const MODE = /\x1b\[\?([\d;]{1,40})([hl])|\x1bc/g
/** Cursor keys, wrapping, the cursor, the mouse, focus, the second screen and pasting. */
const LASTING_MODES = new Set([1, 7, 25, 47, 1000, 1002, 1003, 1004, 1006, 1047, 1049, 2004].map(String))

/** A terminal's recent output, by offsets that never go back. */
export class Scrollback {
  private readonly limit: number
  private readonly modes = new Map<string, string>()
  private text = ''
  private start = 0

  constructor(limit = KEPT_CHARS) {
    this.limit = limit
  }

  get end(): number {
    return this.start + this.text.length
  }

  append(chunk: string): void {
    this.text += chunk
    if (this.text.length > 1.5 * this.limit) this.drop(this.cutNear(this.text.length - this.limit))
  }

  read(after: number, maxChars: number): Pick<TerminalOutput, 'from' | 'data' | 'modes'> {
    const from = Math.min(Math.max(after, this.start), this.end)
    const modes = from > after ? [...this.modes].map(([mode, state]) => `\x1b[?${mode}${state}`) : []
    return { from, data: headOf(this.text.slice(from - this.start), maxChars), modes: modes.join('') }
  }

  /** Before a line or a sequence, so that a replay does not begin with half of one. */
  private cutNear(index: number): number {
    const ahead = this.text.slice(index, index + this.limit / 8).search(/(?<=\n)|\x1b(?!\\)/)
    return ahead >= 0 ? index + ahead : headOf(this.text, index).length
  }

  private drop(count: number): void {
    for (const [, modes, state = ''] of this.text.slice(0, count).matchAll(MODE)) {
      if (modes === undefined) this.modes.clear()
      for (const mode of modes?.split(';') ?? []) if (LASTING_MODES.has(mode)) this.modes.set(mode, state)
    }
    this.text = this.text.slice(count)
    this.start += count
  }
}

const INTERVAL_MS = 30
const MAX_DELTA_CHARS = 16_000
const SKIPPED = '[… output too fast to show …]\n'

/** `partial` replaces the one before. It has several lines while a program redraws them. */
export type OutputListener = (delta: string, partial: string) => void

/** Passes output on at a pace that a screen can follow. Of a flood, it passes on the newest lines. */
export class LiveOutput {
  private readonly listener: OutputListener
  private delta = ''
  private partial = ''
  private sentPartial = ''
  private skipped = false
  private timer: NodeJS.Timeout | undefined

  constructor(listener: OutputListener) {
    this.listener = listener
  }

  push(finished: string, partial: string): void {
    this.delta += finished
    this.partial = partial
    if (this.delta.length > 4 * MAX_DELTA_CHARS) this.trim()
    this.timer ??= setTimeout(() => this.flush(), INTERVAL_MS)
  }

  /** Rows that were held for a redraw are finished lines now. */
  end(): void {
    const cut = this.partial.lastIndexOf('\n') + 1
    this.push(this.partial.slice(0, cut), this.partial.slice(cut))
    this.flush()
  }

  private flush(): void {
    clearTimeout(this.timer)
    this.timer = undefined
    if (this.delta.length > MAX_DELTA_CHARS) this.trim()
    const delta = (this.skipped ? SKIPPED : '') + this.delta
    const changed = delta !== '' || this.partial !== this.sentPartial
    this.delta = ''
    this.skipped = false
    this.sentPartial = this.partial
    if (changed) this.listener(delta, newest(this.partial))
  }

  private trim(): void {
    this.delta = newest(this.delta)
    this.skipped = true
  }
}

/** The end of a long text, from the start of a line where one is near. */
export function newest(text: string, limit = MAX_DELTA_CHARS): string {
  if (text.length <= limit) return text
  return text.slice(SKIPPED.length - limit).replace(/^(.{0,500}\n|[\udc00-\udfff])/, '')
}

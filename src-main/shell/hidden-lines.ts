export const HIDDEN_LINE = '[hidden]'

/** Replacing a shorter one would garble the output, and give it away by what is missing. */
const MIN_CHARS = 3

/** Takes what the user typed as a secret out of a command's output, wherever the chunks happen to be cut. */
export class HiddenLines {
  private lines: string[] = []
  private held = ''

  add(line: string): void {
    // Longest first, since one may hold another.
    if (line.trim().length >= MIN_CHARS)
      this.lines = [...this.lines, line.trim()].sort((one, other) => other.length - one.length)
  }

  /** An end that may be the start of a secret is held back until more comes. */
  filter(chunk: string): string {
    return this.lines.length === 0 ? chunk : this.scan(this.held + chunk, false)
  }

  flush(): string {
    return this.scan(this.held, true)
  }

  private scan(text: string, isLast: boolean): string {
    const starts = new Set(this.lines.map((line) => line[0]))
    let shown = ''
    let from = 0
    let at = 0
    for (; at < text.length; at++) {
      if (!starts.has(text[at])) continue
      const mayGoOn = (line: string): boolean =>
        line.length > text.length - at && line.startsWith(text.slice(at))
      if (!isLast && this.lines.some(mayGoOn)) break
      const found = this.lines.find((line) => text.startsWith(line, at))
      if (found === undefined) continue
      shown += text.slice(from, at) + HIDDEN_LINE
      from = at + found.length
      at = from - 1
    }
    this.held = text.slice(at)
    return shown + text.slice(from, at)
  }
}

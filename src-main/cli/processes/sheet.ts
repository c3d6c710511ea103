import { oneLine, paint, revealed, type Style } from '../terminal-text'

/** A page of what a stranger wrote. Nothing in it is hidden, and none of it can pose as a line of Loom's. */
export class Sheet {
  text = ''
  private readonly stream: { isTTY?: boolean }

  constructor(stream: { isTTY?: boolean }) {
    this.stream = stream
  }

  heading(title: string, style: Style = 'bold'): void {
    if (this.text) this.text += '\n'
    this.add(title, style)
  }

  lines(lines: string[], style?: Style): void {
    for (const line of lines) this.add(`  ${line}`, style)
  }

  /** Left out where it is empty. */
  section(title: string, lines: string[]): void {
    if (lines.length > 0) this.heading(title)
    this.lines(lines)
  }

  quote(title: string, text: string): void {
    if (text === '') return
    this.heading(title)
    this.code(text)
  }

  code(text: string | null): void {
    if (text === null) return this.lines(['(It is not text, or too long to show.)'], 'yellow')
    for (const line of revealed(text).trimEnd().split('\n')) this.text += `  │ ${line}\n`
  }

  private add(line: string, style?: Style): void {
    const shown = oneLine(revealed(line))
    this.text += `${style ? paint(this.stream, style, shown) : shown}\n`
  }
}

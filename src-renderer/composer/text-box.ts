/** Whether the caret is in the first or last line as it is drawn, where a long line wraps into several. */
export function isOnEdgeLine(box: HTMLTextAreaElement, edge: 'first' | 'last'): boolean {
  const { value, selectionStart: caret, selectionEnd } = box
  if (caret !== selectionEnd) return false
  const between = edge === 'first' ? value.slice(0, caret) : value.slice(caret)
  if (between === '') return true
  if (between.includes('\n')) return false

  const start = value.slice(0, caret).lastIndexOf('\n') + 1
  const [line = ''] = value.slice(start).split('\n', 1)
  const at = caret - start
  const [top, caretTop, bottom] = topsOf(box, line, [0, Math.min(at, line.length - 1), line.length - 1])
  const halfLine = parseFloat(getComputedStyle(box).fontSize) / 2
  return Math.abs((caretTop ?? 0) - ((edge === 'first' ? top : bottom) ?? 0)) < halfLine
}

/** A text box does not tell where its characters are, so a copy of the line is laid out and measured. */
function topsOf(box: HTMLTextAreaElement, line: string, offsets: number[]): number[] {
  const { fontFamily, fontSize, fontFeatureSettings, letterSpacing, paddingInline, tabSize } =
    getComputedStyle(box)
  const copy = document.createElement('div')
  Object.assign(copy.style, {
    fontFamily,
    fontSize,
    fontFeatureSettings,
    letterSpacing,
    paddingInline,
    tabSize,
  })
  copy.className = 'line-gauge'
  copy.style.width = `${box.clientWidth}px`
  const text = copy.appendChild(new Text(line))
  document.body.append(copy)
  const tops = offsets.map((offset) => {
    const range = new Range()
    range.setStart(text, Math.max(0, offset))
    range.setEnd(text, Math.min(line.length, offset + 1))
    return range.getBoundingClientRect().top
  })
  copy.remove()
  return tops
}

export interface Replacement {
  start: number
  end: number
  text: string
  /** How far before the end of `text` the caret rests. */
  back?: number
}

/** As if typed, so that Undo takes it back. */
export function typeInto(box: HTMLTextAreaElement, { start, end, text, back = 0 }: Replacement): void {
  box.focus()
  box.setSelectionRange(start, end)
  document.execCommand('insertText', false, text)
  const caret = start + text.length - back
  box.setSelectionRange(caret, caret)
}

import { countBreaks } from '@shared/call-preview'
import { counted } from '@shared/words'
import * as monaco from 'monaco-editor/editor.js'
import { type ReactNode, useEffect, useEffectEvent, useLayoutEffect, useRef, useState } from 'react'
import { languageOf, LOOK, THEME } from '../../ui/monaco/setup'
import type { OpenFile } from '../store'

export interface CodeViewProps {
  file: OpenFile
  text: string
  /** What holds it. The focus goes on from there, and comes back when the code goes. */
  frame: HTMLElement
  onCursor?(line: number): void
}

const MARKED: monaco.editor.IModelDecorationOptions = {
  isWholeLine: true,
  className: 'target-line',
  marginClassName: 'target-line target-margin',
}

export function CodeView({ file, text, frame, onCursor }: CodeViewProps): ReactNode {
  const element = useRef<HTMLDivElement>(null)
  const [editor, setEditor] = useState<monaco.editor.IStandaloneCodeEditor>()
  const moved = useEffectEvent((line: number) => onCursor?.(line))
  const create = useEffectEvent((parent: HTMLElement) =>
    monaco.editor.create(parent, {
      ...LOOK,
      ...{ language: languageOf(file.path), value: text, theme: THEME, ariaLabel: `${file.path}, read-only` },
      ...{ readOnly: true, domReadOnly: true, tabFocusMode: true, automaticLayout: true },
      ...{ renderLineHighlight: 'none', wrappingIndent: 'indent', unusualLineTerminators: 'off' },
      // A blinking cursor is a timer that never rests.
      cursorBlinking: 'solid',
      unicodeHighlight: { ambiguousCharacters: false },
      readOnlyMessage: { value: 'This is a preview. Open the file in your editor to change it.' },
    }),
  )

  useLayoutEffect(() => {
    if (!element.current) return undefined
    const created = create(element.current)
    const enter = (): void => created.focus()
    created.onDidChangeCursorPosition(({ position }) => moved(position.lineNumber))
    frame.addEventListener('focus', enter)
    if (document.activeElement === frame) enter()
    setEditor(created)
    return () => {
      frame.removeEventListener('focus', enter)
      if (created.hasWidgetFocus()) frame.focus()
      created.dispose()
    }
  }, [frame])

  useEffect(() => {
    const model = editor?.getModel()
    if (model) replaceText(model, text)
  }, [editor, text])

  useEffect(() => {
    const lines = editor?.getModel()?.getLineCount()
    if (!editor || !lines || file.line === undefined) return undefined
    const [first, last] = [Math.min(file.line, lines), Math.min(file.endLine ?? file.line, lines)]
    const range = new monaco.Range(first, 1, last, 1)
    editor.setPosition(range.getStartPosition())
    editor.revealRangeNearTop(range, monaco.editor.ScrollType.Immediate)
    const marks = editor.createDecorationsCollection(file.line <= lines ? [{ range, options: MARKED }] : [])
    return () => marks.clear()
  }, [editor, file])

  const lines = file.line === undefined ? Infinity : countBreaks(text.slice(0, -1)) + 1
  return (
    <>
      <div ref={element} className="code-view" />
      {(file.line ?? 0) > lines && (
        <p className="preview-note hint" role="status">
          There is no line {file.line}. The file has {counted(lines, 'line')}.
        </p>
      )}
    </>
  )
}

/** Only the part that differs, so that the view, the cursor and the mark stay with their lines. */
function replaceText(model: monaco.editor.ITextModel, text: string): void {
  const old = model.getValue(monaco.editor.EndOfLinePreference.LF)
  if (old === text) return
  // An empty or one-line text gets the system's line ending, by which the offsets would count.
  model.setEOL(monaco.editor.EndOfLineSequence.LF)
  const shorter = Math.min(old.length, text.length)
  let [head, tail] = [0, 0]
  while (head < shorter && old[head] === text[head]) head++
  // At the edges of lines, as a character may be two code units.
  head = head === 0 ? 0 : old.lastIndexOf('\n', head - 1) + 1
  while (tail < shorter - head && old.at(-1 - tail) === text.at(-1 - tail)) tail++
  while (tail > 0 && /[\udc00-\udfff]/.test(old.charAt(old.length - tail))) tail--
  const range = monaco.Range.fromPositions(model.getPositionAt(head), model.getPositionAt(old.length - tail))
  model.applyEdits([{ range, text: text.slice(head, text.length - tail) }])
}

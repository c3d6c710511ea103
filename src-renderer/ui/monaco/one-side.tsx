import * as monaco from 'monaco-editor/editor.js'
import { type ReactNode, useEffect, useEffectEvent, useImperativeHandle, useRef } from 'react'
import type { DiffEditorProps } from './diff-editor'
import { onEachEdit, textIn } from './on-edit'
import { isHuge, languageOf, THEME, WHOLE_LOOK } from './setup'

/** A text that is all new, or all gone. Monaco's diff would set it against one empty line. */
export function OneSide({ path, before, after, ref, ...handlers }: DiffEditorProps): ReactNode {
  const frame = useRef<HTMLElement>(null)
  const shown = useRef<monaco.editor.IStandaloneCodeEditor>(null)
  const isNew = before === ''
  useImperativeHandle(ref, () => ({ focus: () => shown.current?.focus() }), [])

  const resized = useEffectEvent((pixels: number) => handlers.onContentHeight?.(pixels))
  const edited = useEffectEvent((text: string) => handlers.onEdit?.(text, []))
  const report = useEffectEvent((lines: number) => {
    const [old_lines, new_lines] = isNew ? [0, lines] : [lines, 0]
    handlers.onCompared?.([{ old_start: 1, old_lines, new_start: 1, new_lines }])
  })
  const isEditable = handlers.onEdit !== undefined

  useEffect(() => {
    if (!frame.current) return
    const value = isNew ? after : before
    const view = monaco.editor.create(frame.current, {
      ...WHOLE_LOOK,
      ...{ value, language: languageOf(path), theme: THEME, automaticLayout: true },
      ...(isHuge(value) && { language: 'plaintext', wordWrap: 'off' }),
      ...{ readOnly: !isEditable, renderFinalNewline: isEditable ? 'dimmed' : 'off' },
      ariaLabel: `${path} ${isNew ? 'after' : 'before'}`,
    })
    const marks = view.createDecorationsCollection()
    const kind = isNew ? 'added' : 'removed'
    const options = {
      isWholeLine: true,
      className: `${kind}-line`,
      marginClassName: `${kind}-line`,
      linesDecorationsClassName: `${kind}-sign`,
    }
    const mark = (): void => {
      const lines = linesIn(view)
      const end = view.getModel()?.getLineMaxColumn(Math.max(lines, 1)) ?? 1
      marks.set(lines > 0 ? [{ range: new monaco.Range(1, 1, lines, end), options }] : [])
      report(lines)
    }
    onEachEdit(view, () => {
      edited(textIn(view))
      mark()
    })
    view.onDidContentSizeChange(({ contentHeight }) => resized(contentHeight))
    resized(view.getContentHeight())
    mark()
    shown.current = view
    return () => view.dispose()
  }, [path, before, after, isNew, isEditable])

  return <section ref={frame} className="text-editor one-side" />
}

/** What follows the last newline is no line while it is empty. */
function linesIn(view: monaco.editor.ICodeEditor): number {
  const model = view.getModel()
  const count = model?.getLineCount() ?? 1
  return model?.getLineLength(count) ? count : count - 1
}

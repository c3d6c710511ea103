import type { editor, IDisposable } from 'monaco-editor/editor.js'
import { flushSync } from 'react-dom'
import { type LineChange, lineChangeOf } from './hunks'

/**
 * Monaco's edits are no React events, so what they set would be rendered only later. A key that came before
 * that, such as Save or Escape, would act as if nothing had been typed.
 */
export function onEachEdit(
  source: editor.ICodeEditor,
  listener: (changes: LineChange[]) => void,
): IDisposable {
  return source.onDidChangeModelContent(({ changes }) => flushSync(() => listener(changes.map(lineChangeOf))))
}

export function textIn(source: editor.ICodeEditor): string {
  return source.getValue({ lineEnding: '\n', preserveBOM: true })
}

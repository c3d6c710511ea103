import type { editor, IDisposable } from 'monaco-editor/editor.js'
import { flushSync } from 'react-dom'

/**
 * Monaco's edits are no React events, so what they set would be rendered only later. A key that came before
 * that, such as Save or Escape, would act as if nothing had been typed.
 */
export function onEachEdit(source: editor.ICodeEditor, listener: () => void): IDisposable {
  return source.onDidChangeModelContent(() => flushSync(listener))
}

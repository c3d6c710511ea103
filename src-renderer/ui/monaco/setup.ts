import { loader } from '@monaco-editor/react'
import * as monaco from 'monaco-editor/editor.js'
import EditorWorker from 'monaco-editor/editor/editor.worker.js?worker'
import 'monaco-editor/features/codicon/register.js'
import 'monaco-editor/features/comment/register.js'
import 'monaco-editor/features/diffEditor/register.js'
import 'monaco-editor/features/find/register.js'
import 'monaco-editor/features/hover/register.js'
import 'monaco-editor/features/linesOperations/register.js'
import 'monaco-editor/features/readOnlyMessage/register.js'
import 'monaco-editor/features/unicodeHighlighter/register.js'
import 'monaco-editor/features/wordOperations/register.js'
// Only the names are registered here. Each tokeniser loads when a file needs it.
import 'monaco-editor/languages/definitions/register.all.js'
import { useScheme } from '../theme'
import { themeFor } from './themes'

export const THEME = 'loom'

export const LOOK: monaco.editor.IEditorOptions = {
  fontFamily: "'JetBrains Mono Variable', monospace",
  fontSize: 12,
  lineHeight: 19,
  lineNumbersMinChars: 4,
  lineDecorationsWidth: 20,
  padding: { top: 6, bottom: 6 },
  minimap: { enabled: false },
  guides: { indentation: false },
  scrollbar: { verticalScrollbarSize: 8, horizontalScrollbarSize: 8 },
  scrollBeyondLastLine: false,
  overviewRulerLanes: 0,
  glyphMargin: false,
  folding: false,
  contextmenu: false,
  wordWrap: 'on',
}

/** For a text that the user is to judge. */
export const WHOLE_LOOK: monaco.editor.IEditorOptions = {
  ...LOOK,
  renderLineHighlight: 'none',
  hover: { enabled: 'off' },
  // Nothing may stay out of sight, not even the end of a long line.
  stopRenderingLineAfter: -1,
  // Tab leaves the editor, so that the keyboard is never trapped in it.
  tabFocusMode: true,
}

/** Wrapping and colouring take in every line, which for more than this would hold up the window. */
const MAX_STYLED_CHARACTERS = 500_000

export function isHuge(text: string): boolean {
  return text.length > MAX_STYLED_CHARACTERS
}

self.MonacoEnvironment = { getWorker: () => new EditorWorker() }
loader.config({ monaco })

useScheme.subscribe(defineTheme)
defineTheme()

// Monaco measures its font once, which may be before the font has arrived.
document.fonts.addEventListener('loadingdone', () => monaco.editor.remeasureFonts())

function defineTheme(): void {
  monaco.editor.defineTheme(THEME, themeFor(useScheme.getState()))
}

export function languageOf(path: string): string {
  const name = path.split(/[\\/]/).at(-1) ?? ''
  // JSON has no tokeniser apart from its whole language service, and reads well as JavaScript.
  if (/\.jsonc?$/i.test(name)) return 'javascript'
  const language = monaco.languages
    .getLanguages()
    .find(
      ({ extensions, filenames }) =>
        filenames?.includes(name) || extensions?.some((ending) => name.toLowerCase().endsWith(ending)),
    )
  return language?.id ?? 'plaintext'
}

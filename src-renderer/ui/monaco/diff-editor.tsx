import { DiffEditor } from '@monaco-editor/react'
import type { editor } from 'monaco-editor/editor.js'
import {
  type ReactNode,
  type Ref,
  useEffect,
  useEffectEvent,
  useImperativeHandle,
  useMemo,
  useState,
} from 'react'
import { languageOf, THEME } from './setup'

const OPTIONS: editor.IDiffEditorConstructionOptions = {
  fontFamily: "'JetBrains Mono Variable', monospace",
  fontSize: 12,
  lineHeight: 19,
  lineNumbersMinChars: 3,
  padding: { top: 6, bottom: 6 },
  minimap: { enabled: false },
  guides: { indentation: false },
  scrollbar: { verticalScrollbarSize: 8, horizontalScrollbarSize: 8 },
  scrollBeyondLastLine: false,
  overviewRulerLanes: 0,
  renderOverviewRuler: false,
  renderLineHighlight: 'none',
  renderGutterMenu: false,
  renderMarginRevertIcon: false,
  glyphMargin: false,
  folding: false,
  contextmenu: false,
  hideUnchangedRegions: { enabled: true },
  // Nothing of a change may stay out of sight: not white space, and not the end of a long line.
  ignoreTrimWhitespace: false,
  wordWrap: 'on',
  stopRenderingLineAfter: -1,
  maxFileSize: 0,
  // Tab leaves the editor, so that the keyboard is never trapped in it.
  tabFocusMode: true,
}

export interface DiffEditorProps {
  path: string
  before: string
  /** The editor starts with this text, and keeps the user's edits by itself. */
  after: string
  /** Makes the new side editable. */
  onEdit?(text: string): void
  /** The comparison is on screen. */
  onShown?(): void
  onContentHeight?(pixels: number): void
  ref?: Ref<{ focus(): void }>
}

export function MonacoDiff({ path, before, after, ref, ...handlers }: DiffEditorProps): ReactNode {
  const [diff, setDiff] = useState<editor.IStandaloneDiffEditor | null>(null)
  const readOnly = !handlers.onEdit
  const options = useMemo(
    () => ({ ...OPTIONS, readOnly, originalAriaLabel: `${path} before`, modifiedAriaLabel: `${path} after` }),
    [path, readOnly],
  )
  useImperativeHandle(ref, () => ({ focus: () => diff?.getModifiedEditor().focus() }), [diff])

  const edited = useEffectEvent((text: string) => handlers.onEdit?.(text))
  const shown = useEffectEvent(() => handlers.onShown?.())
  const resized = useEffectEvent((pixels: number) => handlers.onContentHeight?.(pixels))

  useEffect(() => {
    if (!diff) return
    const models = diff.getModel()
    const modified = diff.getModifiedEditor()
    let compared = false
    function showFirstChange(): void {
      if (compared || !diff?.getLineChanges()) return
      compared = true
      diff.revealFirstDiff()
      resized(modified.getContentHeight())
      shown()
    }
    const listeners = [
      diff.onDidUpdateDiff(showFirstChange),
      modified.onDidContentSizeChange(({ contentHeight }) => compared && resized(contentHeight)),
      modified.onDidChangeModelContent(() =>
        edited(modified.getValue({ lineEnding: '\n', preserveBOM: true })),
      ),
    ]
    showFirstChange()
    return () => {
      for (const listener of listeners) listener.dispose()
      // The wrapper would dispose of the texts before their editor, which Monaco reports as an error.
      queueMicrotask(() => {
        models?.original.dispose()
        models?.modified.dispose()
      })
    }
  }, [diff])

  return (
    <DiffEditor
      original={before}
      modified={after}
      language={languageOf(path)}
      theme={THEME}
      options={options}
      loading={null}
      keepCurrentOriginalModel
      keepCurrentModifiedModel
      onMount={setDiff}
    />
  )
}

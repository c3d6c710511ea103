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
import type { LineCount } from '../diff-count'
import { onEachEdit } from './on-edit'
import { languageOf, LOOK, THEME } from './setup'
import './monaco.css'

const OPTIONS: editor.IDiffEditorConstructionOptions = {
  ...LOOK,
  renderOverviewRuler: false,
  renderLineHighlight: 'none',
  renderGutterMenu: false,
  renderMarginRevertIcon: false,
  hover: { enabled: 'off' },
  hideUnchangedRegions: { enabled: true, contextLineCount: 2, minimumLineCount: 3 },
  // Nothing of a change may stay out of sight: not white space, and not the end of a long line.
  ignoreTrimWhitespace: false,
  stopRenderingLineAfter: -1,
  maxFileSize: 0,
  // Tab leaves the editor, so that the keyboard is never trapped in it.
  tabFocusMode: true,
}

/** Monaco compares again 200 ms after an edit, even if its editor has gone by then. */
const LATE_COMPARISON_MS = 500

export interface DiffEditorProps {
  path: string
  before: string
  /** The editor starts with this text, and keeps the user's edits by itself. */
  after: string
  /** Makes the new side editable. */
  onEdit?(text: string): void
  /** Also where it is narrow, so that the old side can be copied from. */
  sideBySide?: boolean
  /** The comparison is on screen. It is called again after each edit. */
  onCompared?(count: LineCount): void
  onContentHeight?(pixels: number): void
  ref?: Ref<{ focus(): void }>
}

export function MonacoDiff({
  path,
  before,
  after,
  sideBySide,
  ref,
  ...handlers
}: DiffEditorProps): ReactNode {
  const [diff, setDiff] = useState<editor.IStandaloneDiffEditor | null>(null)
  const readOnly = !handlers.onEdit
  const options = useMemo(
    () => ({
      ...OPTIONS,
      readOnly,
      useInlineViewWhenSpaceIsLimited: !sideBySide,
      originalAriaLabel: `${path} before`,
      modifiedAriaLabel: `${path} after`,
    }),
    [path, readOnly, sideBySide],
  )
  useImperativeHandle(ref, () => ({ focus: () => diff?.getModifiedEditor().focus() }), [diff])

  const edited = useEffectEvent((text: string) => handlers.onEdit?.(text))
  const report = useEffectEvent((count: LineCount) => handlers.onCompared?.(count))
  const resized = useEffectEvent((pixels: number) => handlers.onContentHeight?.(pixels))

  useEffect(() => {
    if (!diff) return
    const modified = diff.getModifiedEditor()
    let compared = false
    const onUpdate = (): void => {
      const changes = diff.getLineChanges()
      if (!changes) return
      if (!compared) diff.revealFirstDiff()
      compared = true
      resized(modified.getContentHeight())
      report(countLines(changes))
    }
    const listeners = [
      diff.onDidUpdateDiff(onUpdate),
      modified.onDidContentSizeChange(({ contentHeight }) => compared && resized(contentHeight)),
      onEachEdit(modified, () => edited(modified.getValue({ lineEnding: '\n', preserveBOM: true }))),
    ]
    onUpdate()
    return () => {
      for (const listener of listeners) listener.dispose()
      void disposeTexts(diff)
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

function countLines(changes: editor.ILineChange[]): LineCount {
  // An end of 0 means that the change has no lines on that side.
  const span = (start: number, end: number): number => (end === 0 ? 0 : end - start + 1)
  const count = { added: 0, removed: 0 }
  for (const change of changes) {
    count.added += span(change.modifiedStartLineNumber, change.modifiedEndLineNumber)
    count.removed += span(change.originalStartLineNumber, change.originalEndLineNumber)
  }
  return count
}

/** Monaco reports an error if a text goes before its editor, or during a comparison. So this waits one out. */
async function disposeTexts(diff: editor.IStandaloneDiffEditor): Promise<void> {
  const texts = diff.getModel()
  if (!texts) return
  const comparison = diff.createViewModel(texts)
  await new Promise((resolve) => setTimeout(resolve, LATE_COMPARISON_MS))
  await comparison.waitForDiff()
  comparison.dispose()
  texts.original.dispose()
  texts.modified.dispose()
}

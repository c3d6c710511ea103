import { DiffEditor } from '@monaco-editor/react'
import type { Hunk } from '@shared/hunks'
import type { editor, IDisposable } from 'monaco-editor/editor.js'
import {
  type ReactNode,
  type Ref,
  useEffect,
  useEffectEvent,
  useImperativeHandle,
  useMemo,
  useState,
} from 'react'
import { extentOf, type HunkChoice, HunkGutter } from './hunk-gutter'
import { hunkOf, type LineChange } from './hunks'
import { onEachEdit, textIn } from './on-edit'
import { OneSide } from './one-side'
import { isHuge, languageOf, THEME, WHOLE_LOOK } from './setup'
import './monaco.css'

const OPTIONS: editor.IDiffEditorConstructionOptions = {
  ...WHOLE_LOOK,
  renderOverviewRuler: false,
  renderGutterMenu: false,
  renderMarginRevertIcon: false,
  // Nothing of a change may stay out of sight, not even white space.
  ignoreTrimWhitespace: false,
  maxFileSize: 0,
}

/** Of the lines above a hunk that is brought into view. */
const LEAD_PIXELS = 24

/** Monaco compares again 200 ms after an edit, even if its editor has gone by then. */
const LATE_COMPARISON_MS = 500

export interface DiffHandle {
  focus(): void
  reveal?(hunk: Hunk): void
}

export interface DiffEditorProps {
  path: string
  before: string
  /** The editor starts with this text, and keeps the user's edits by itself. */
  after: string
  /** Makes the new side editable. */
  onEdit?(text: string, changes: LineChange[]): void
  /** Also where it is narrow, so that the old side can be copied from. */
  sideBySide?: boolean
  /** So many lines differ that only those in sight may be drawn, which takes two sides and no folds. */
  isLarge?: boolean
  /** Draws a box to tick for each hunk, over the left edge of the nearest positioned parent. */
  choice?: HunkChoice
  /** The comparison is on screen. It is called again after each edit. */
  onCompared?(hunks: Hunk[]): void
  onContentHeight?(pixels: number): void
  ref?: Ref<DiffHandle>
}

export function MonacoDiff(props: DiffEditorProps): ReactNode {
  const { before, after, sideBySide, onEdit } = props
  const hasOneSide = !sideBySide && (before === '' || (after === '' && !onEdit))
  return hasOneSide ? <OneSide {...props} /> : <TwoSides {...props} />
}

function TwoSides({
  path,
  before,
  after,
  sideBySide,
  isLarge,
  choice,
  ref,
  ...handlers
}: DiffEditorProps): ReactNode {
  const [diff, setDiff] = useState<editor.IStandaloneDiffEditor | null>(null)
  const readOnly = !handlers.onEdit
  const isPlain = isHuge(before) || isHuge(after)
  const options = useMemo(
    (): editor.IDiffEditorConstructionOptions => ({
      ...OPTIONS,
      readOnly,
      wordWrap: isPlain ? 'off' : 'on',
      useInlineViewWhenSpaceIsLimited: !sideBySide && !isLarge,
      hideUnchangedRegions: { enabled: !isLarge, contextLineCount: 2, minimumLineCount: 3 },
    }),
    [readOnly, sideBySide, isLarge, isPlain],
  )
  useImperativeHandle(
    ref,
    () => ({
      focus: () => diff?.getModifiedEditor().focus(),
      reveal: (hunk) => diff && reveal(diff.getModifiedEditor(), hunk),
    }),
    [diff],
  )

  const edited = useEffectEvent((text: string, changes: LineChange[]) => handlers.onEdit?.(text, changes))
  const report = useEffectEvent((hunks: Hunk[]) => handlers.onCompared?.(hunks))
  const resized = useEffectEvent((pixels: number) => handlers.onContentHeight?.(pixels))

  useEffect(() => {
    if (!diff) return
    const names = [
      keepName(diff.getOriginalEditor(), `${path} before`),
      keepName(diff.getModifiedEditor(), `${path} after`),
    ]
    return () => names.forEach((listener) => listener.dispose())
  }, [diff, path])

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
      report(changes.map(hunkOf))
    }
    const listeners = [
      diff.onDidUpdateDiff(onUpdate),
      modified.onDidContentSizeChange(({ contentHeight }) => compared && resized(contentHeight)),
      onEachEdit(modified, (changes) => edited(textIn(modified), changes)),
    ]
    onUpdate()
    return () => {
      for (const listener of listeners) listener.dispose()
      void disposeTexts(diff)
    }
  }, [diff])

  return (
    <>
      {diff && choice && <HunkGutter view={diff.getModifiedEditor()} choice={choice} />}
      <DiffEditor
        original={before}
        modified={after}
        language={isPlain ? 'plaintext' : languageOf(path)}
        theme={THEME}
        options={options}
        loading={null}
        keepCurrentOriginalModel
        keepCurrentModifiedModel
        onMount={setDiff}
      />
    </>
  )
}

/** The diff editor blanks the names of its two sides whenever it lays them out anew. */
function keepName(side: editor.ICodeEditor, ariaLabel: string): IDisposable {
  side.updateOptions({ ariaLabel })
  return side.onDidChangeConfiguration(() => side.updateOptions({ ariaLabel }))
}

/** The cursor goes there too, so that editing starts at it. */
function reveal(view: editor.ICodeEditor, hunk: Hunk): void {
  const { top, bottom } = extentOf(view, hunk)
  const scrolled = view.getScrollTop()
  view.setPosition({ lineNumber: hunk.new_start, column: 1 })
  if (top < scrolled || bottom > scrolled + view.getLayoutInfo().height) view.setScrollTop(top - LEAD_PIXELS)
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

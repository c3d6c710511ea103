import type { Hunk } from '@shared/hunks'
import type { editor } from 'monaco-editor/editor.js'
import { type ReactNode, useEffect, useReducer } from 'react'

export interface HunkChoice {
  /** In order. */
  hunks: Hunk[]
  rejected: Hunk[]
  /** The index of the one that the keys act on. */
  current: number
  onToggle(index: number): void
}

/** A box to tick beside each hunk in sight. The keyboard has the buttons above the diff. */
export function HunkGutter({ view, choice }: { view: editor.ICodeEditor; choice: HunkChoice }): ReactNode {
  const { hunks, rejected, current, onToggle } = choice
  const [, redraw] = useReducer((count: number) => count + 1, 0)

  useEffect(() => {
    const listeners = [
      view.onDidScrollChange(redraw),
      view.onDidLayoutChange(redraw),
      view.onDidChangeViewZones(redraw),
    ]
    return () => listeners.forEach((listener) => listener.dispose())
  }, [view])

  useEffect(() => {
    const struck = rejected
      .filter(({ new_lines }) => new_lines > 0)
      .map(({ new_start, new_lines }) => ({
        range: {
          ...{ startLineNumber: new_start, startColumn: 1 },
          ...{ endLineNumber: new_start + new_lines - 1, endColumn: Number.MAX_SAFE_INTEGER },
        },
        options: { inlineClassName: 'rejected-text' },
      }))
    const decorations = view.createDecorationsCollection(struck)
    return () => decorations.clear()
  }, [view, rejected])

  const inSight = view.getVisibleRanges()
  const [first, last] = [inSight[0]?.startLineNumber ?? 0, inSight.at(-1)?.endLineNumber ?? 0]
  const scrolled = view.getScrollTop()
  return (
    <div className="hunk-gutter">
      {hunks.map((hunk, index) => {
        if (hunk.new_start > last + 1 || hunk.new_start + hunk.new_lines < first - 1) return null
        const { top, bottom } = extentOf(view, hunk)
        const shownTop = Math.max(0, top - scrolled)
        const height = Math.min(bottom - scrolled, view.getLayoutInfo().height) - shownTop
        const isRejected = rejected.includes(hunk)
        return (
          height > 0 && (
            <div
              key={index}
              className="hunk-mark"
              style={{ top: shownTop, height }}
              data-current={index === current}
              data-rejected={isRejected}
            >
              <label title={isRejected ? 'Rejected: the old lines stay' : 'Untick to reject this hunk'}>
                <input
                  type="checkbox"
                  tabIndex={-1}
                  aria-label={`Apply hunk ${index + 1}`}
                  checked={!isRejected}
                  onChange={() => onToggle(index)}
                />
              </label>
              {isRejected && <span className="badge">Rejected</span>}
            </div>
          )
        )
      })}
    </div>
  )
}

/** In pixels from the top of the text. The removed lines lie in a gap above the new ones. */
export function extentOf(view: editor.ICodeEditor, hunk: Hunk): { top: number; bottom: number } {
  const { new_start: start, new_lines: lines } = hunk
  const top = start > 1 ? view.getBottomForLineNumber(start - 1) : 0
  const next = start + lines
  const isAtEnd = next > (view.getModel()?.getLineCount() ?? 0)
  return { top, bottom: isAtEnd ? view.getContentHeight() : view.getTopForLineNumber(next) }
}

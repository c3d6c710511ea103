import { type ReactNode, useEffect, useRef } from 'react'
import { useIsFormatted } from '../ui/markdown/markdown'
import { UnfoldCards } from './card'
import { DrawnText } from './drawn-text'
import { patternOf } from './rows'
import { bringIntoView } from './scroll/bring-into-view'
import { noteSpotlightShown, useConversation } from './store'

const HIGHLIGHT = 'found'

/** The row that a search or the timeline led to: unfolded, outlined, scrolled to, and with its words marked. */
export function Spotlit({ words, children }: { words: string[]; children: ReactNode }): ReactNode {
  const box = useRef<HTMLDivElement>(null)
  const isDue = useConversation((state) => state.spotlight?.shown === false)
  const isFormatted = useIsFormatted()

  useEffect(() => {
    const element = box.current
    if (!element || !('highlights' in CSS)) return
    const mark = (): void => void CSS.highlights.set(HIGHLIGHT, new Highlight(...rangesOf(words, element)))
    const edits = new MutationObserver(mark)
    edits.observe(element, { childList: true, subtree: true })
    mark()
    return () => {
      edits.disconnect()
      CSS.highlights.delete(HIGHLIGHT)
    }
  }, [words])

  useEffect(() => {
    const element = box.current
    if (!element || !isDue || !isFormatted) return
    // A call's line often repeats a word that is hard to find in its output.
    const [first] = rangesOf(words, element.querySelector('.card-body') ?? element)
    bringIntoView(first ?? element)
    element.focus({ preventScroll: true })
    noteSpotlightShown()
  }, [isDue, isFormatted, words])

  return (
    <div ref={box} className="spotlit" role="group" aria-label="Found message" tabIndex={-1}>
      <UnfoldCards value>{children}</UnfoldCards>
    </div>
  )
}

function rangesOf(words: string[], root: Element): StaticRange[] {
  const pattern = patternOf(words)
  const drawn = new DrawnText(root)
  return pattern ? [...drawn.text.matchAll(pattern)].map((match) => drawn.rangeOf(match)) : []
}

import { type ReactNode, useEffect, useRef } from 'react'
import { markdownRenderer } from '../ui/markdown/markdown'
import { UnfoldCards } from './card'
import { patternOf } from './rows'
import { noteSpotlightShown, useConversation } from './store'

const HIGHLIGHT = 'found'

/** The row that a search or the timeline led to: unfolded, outlined, scrolled to, and with its words marked. */
export function Spotlit({ words, children }: { words: string[]; children: ReactNode }): ReactNode {
  const box = useRef<HTMLDivElement>(null)
  const isDue = useConversation((state) => state.spotlight?.shown === false)
  // Formatting moves everything, so it is waited for.
  const { module, error } = markdownRenderer.useModule()
  const isFormatted = module !== undefined || error !== undefined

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
    scrollTo(first ?? element, first?.startContainer ?? element)
    element.focus({ preventScroll: true })
    noteSpotlightShown()
  }, [isDue, isFormatted, words])

  return (
    <div ref={box} className="spotlit" role="group" aria-label="Found message" tabIndex={-1}>
      <UnfoldCards value>{children}</UnfoldCards>
    </div>
  )
}

function rangesOf(words: string[], root: Element): Range[] {
  const pattern = patternOf(words)
  const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT)
  const ranges: Range[] = []
  while (pattern && texts.nextNode()) {
    for (const { index, 0: word } of (texts.currentNode.nodeValue ?? '').matchAll(pattern)) {
      const range = new Range()
      range.setStart(texts.currentNode, index)
      range.setEnd(texts.currentNode, index + word.length)
      ranges.push(range)
    }
  }
  return ranges
}

/** Unlike `scrollIntoView`, this reaches one word in a long output that scrolls by itself. */
function scrollTo(target: Range | Element, start: Node): void {
  for (let pane = start.parentElement; pane?.closest('.transcript'); pane = pane.parentElement) {
    const offset = target.getBoundingClientRect().top - pane.getBoundingClientRect().top
    pane.scrollTop += offset - pane.clientHeight / 2
  }
}

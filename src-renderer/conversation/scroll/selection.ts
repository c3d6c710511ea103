import { DrawnText, type Point } from '../drawn-text'

/** These are drawn anew as they grow, and once more when they are stored. */
const TEXTS = '.markdown, .output'
const QUOTE_CHARS = 24

/** One end of the selection, with the words around it by which it is found again. */
interface End extends Point {
  root: Element
  index: number
  quote: string
  /** How much of the quote lies before it. */
  lead: number
}

export function selectedIn(content: Element): Selection | null {
  const selection = getSelection()
  return selection && !selection.isCollapsed && content.contains(selection.anchorNode) ? selection : null
}

/** Puts the selection back on the same words whenever their nodes are rewritten. Returns the way to stop. */
export function keepSelection(content: Element): () => void {
  let anchor: End | undefined
  let focus: End | undefined
  let isBackward = false

  const edits = new MutationObserver((records) => {
    const selection = getSelection()
    if (!selection?.anchorNode || !selection.focusNode || !content.contains(selection.anchorNode)) return
    const from = mended(anchor, records, isBackward ? 'end' : 'start')
    const to = mended(focus, records, isBackward ? 'start' : 'end')
    if (!from && !to) return
    selection.setBaseAndExtent(
      from?.node ?? selection.anchorNode,
      from?.offset ?? selection.anchorOffset,
      to?.node ?? selection.focusNode,
      to?.offset ?? selection.focusOffset,
    )
    note()
  })

  /** A caret counts too, as it is where a drag starts. */
  function note(): void {
    const selection = getSelection()
    edits.disconnect()
    if (!selection?.rangeCount || !content.contains(selection.anchorNode)) return
    const { startContainer, startOffset } = selection.getRangeAt(0)
    isBackward = startContainer !== selection.anchorNode || startOffset !== selection.anchorOffset
    anchor = endAt(selection.anchorNode, selection.anchorOffset)
    focus = endAt(selection.focusNode, selection.focusOffset)
    edits.observe(content, { subtree: true, childList: true, characterData: true })
  }

  document.addEventListener('selectionchange', note)
  return () => {
    edits.disconnect()
    document.removeEventListener('selectionchange', note)
  }
}

function endAt(node: Node | null, offset: number): End | undefined {
  const root = (node instanceof Element ? node : node?.parentElement)?.closest(TEXTS)
  if (!node || !root) return undefined
  const drawn = new DrawnText(root)
  const index = drawn.indexOf({ node, offset })
  const lead = Math.min(index, QUOTE_CHARS)
  return {
    node,
    offset,
    root,
    index,
    lead,
    quote: drawn.text.slice(index - lead, index - lead + QUOTE_CHARS),
  }
}

/** Where an end belongs now, if these edits have displaced it. */
function mended(end: End | undefined, records: MutationRecord[], side: 'start' | 'end'): Point | undefined {
  if (!end || (end.node.isConnected && !records.some(({ target }) => target === end.node))) return undefined
  const { root, index, quote, lead } = end
  for (const candidate of root.isConnected ? [root] : textsAddedBy(records)) {
    const drawn = new DrawnText(candidate)
    const at = drawn.text.startsWith(quote, index - lead) ? index - lead : drawn.text.indexOf(quote)
    if (at >= 0) return drawn.pointAt(at + lead, side)
    if (candidate === root) return drawn.pointAt(index, side)
  }
  return undefined
}

function textsAddedBy(records: MutationRecord[]): Element[] {
  return records
    .flatMap(({ addedNodes }) => [...addedNodes])
    .filter((node) => node instanceof Element)
    .flatMap((element) => (element.matches(TEXTS) ? element : [...element.querySelectorAll(TEXTS)]))
}

const BLOCKS = 'p, li, td, th, pre, div, h1, h2, h3, h4, h5, h6, dt, dd'
const CONTAINERS = 'div, ul, ol, li, blockquote, section'
/** What Loom adds around the words of a session. */
const TRIMMINGS =
  'svg, .button, .badge, .offscreen, .card-state, .card-footer, .call-changes, .call-gap, .child-transcript, .diff-line > :not(.verbatim)'

export interface Point {
  node: Node
  offset: number
}

/** The words under an element as one text, whatever their formatting, with a line break between blocks. */
export class DrawnText {
  readonly text: string
  private readonly root: Element
  private readonly runs: { node: Text; start: number }[] = []

  constructor(root: Element) {
    this.root = root
    const nodes = document.createTreeWalker(root, NodeFilter.SHOW_TEXT | NodeFilter.SHOW_ELEMENT, (node) =>
      node instanceof Element && node.matches(TRIMMINGS)
        ? NodeFilter.FILTER_REJECT
        : NodeFilter.FILTER_ACCEPT,
    )
    let text = ''
    let lastBlock: Element | null | undefined
    while (nodes.nextNode()) {
      const node = nodes.currentNode
      if (!(node instanceof Text)) continue
      if (node.data === '\n' && node.parentElement?.matches(CONTAINERS)) {
        lastBlock = undefined
        continue
      }
      const block = node.parentElement?.closest(BLOCKS)
      if (block !== lastBlock && text !== '') text += '\n'
      lastBlock = block
      this.runs.push({ node, start: text.length })
      text += node.data
    }
    this.text = text
  }

  /** Between two nodes, a start lies in the later one and an end in the earlier. */
  pointAt(index: number, side: 'start' | 'end'): Point {
    let [low, high] = [0, this.runs.length - 1]
    while (low < high) {
      const middle = Math.ceil((low + high) / 2)
      const start = this.runs[middle]?.start ?? Infinity
      if (start < index || (start === index && side === 'start')) low = middle
      else high = middle - 1
    }
    const run = this.runs[low]
    if (!run) return { node: this.root, offset: 0 }
    return { node: run.node, offset: Math.min(index - run.start, run.node.length) }
  }

  indexOf({ node, offset }: Point): number {
    const own = this.runs.find((run) => run.node === node)
    if (own) return own.start + offset
    const point = new Range()
    point.setStart(node, offset)
    return this.runs.find((run) => point.comparePoint(run.node, 0) >= 0)?.start ?? this.text.length
  }

  /** Static, since each live range would slow every change to the page. */
  rangeOf({ index, 0: words }: RegExpExecArray): StaticRange {
    const [start, end] = [this.pointAt(index, 'start'), this.pointAt(index + words.length, 'end')]
    return new StaticRange({
      startContainer: start.node,
      startOffset: start.offset,
      endContainer: end.node,
      endOffset: end.offset,
    })
  }
}

import { type Anchor, anchorOf, anchorsIn, driftOf } from './anchor'
import { selectedIn } from './selection'

const AT_END_PIXELS = 6
const NEAR_PIXELS = 600
const TOGGLE = 'button[aria-expanded]:not([aria-haspopup])'
const UP_KEYS = new Set(['ArrowUp', 'PageUp', 'Home'])

export interface Position {
  following: boolean
  /** The end of what is drawn is out of sight. */
  isAway: boolean
  nearTop: boolean
  nearEnd: boolean
}

export interface ScrollerParts {
  viewport: HTMLElement
  content: HTMLElement
  /** As tall as the viewport, and kept level with it. Content that shrinks then cannot drag the view up. */
  prop: HTMLElement
}

/**
 * Follows the end of the content until the user scrolls up, selects or unfolds something. From then on it holds
 * what is being read in place. The browser's own anchoring gives up at the very top, and when the width changes.
 */
export class Scroller {
  readonly parts: ScrollerParts
  private readonly report: (position: Position) => void
  private following = true
  private showsLatest = true
  private isWorking = false
  private anchors: Anchor[] = []
  private lastTop = 0
  private lastEnd = 0
  private selected = ''

  constructor(parts: ScrollerParts, report: (position: Position) => void) {
    this.parts = parts
    this.report = report
  }

  /** Returns the way to stop. */
  watch(): () => void {
    const { viewport, content } = this.parts
    const listening = new AbortController()
    const options = { signal: listening.signal, passive: true }
    const sizes = new ResizeObserver(() => this.settle())
    sizes.observe(viewport)
    sizes.observe(content, { box: 'border-box' })
    viewport.addEventListener('scroll', () => this.settle(), options)
    // A smooth scroll starts so slowly that following would undo it.
    viewport.addEventListener('wheel', (event) => isUpward(event) && this.hold(), options)
    viewport.addEventListener('keydown', ({ key }) => UP_KEYS.has(key) && this.hold(), options)
    viewport.addEventListener('click', ({ target }) => this.onClick(target), options)
    document.addEventListener('selectionchange', () => this.onSelection(), options)
    return () => {
      sizes.disconnect()
      listening.abort()
    }
  }

  /** After the rows have changed. Without the latest ones, there is no end to follow. */
  update({ showsLatest, isWorking }: { showsLatest: boolean; isWorking: boolean }): void {
    this.showsLatest = showsLatest
    this.isWorking = isWorking
    if (!showsLatest) this.following = false
    this.settle()
  }

  follow(): void {
    this.following = true
    this.lastTop = this.parts.viewport.scrollTop
    this.settle()
  }

  hold(): void {
    if (!this.following) return
    this.following = false
    this.anchors = anchorsIn(this.parts.content, this.parts.viewport.getBoundingClientRect())
  }

  /** Runs a scroll that leads somewhere, and holds the view there. */
  lead(scroll: () => void): void {
    this.hold()
    scroll()
    this.lastTop = this.parts.viewport.scrollTop
    this.anchors = []
    this.settle()
  }

  private settle(): void {
    const { viewport, content, prop } = this.parts
    const view = viewport.getBoundingClientRect()
    if (view.height === 0) return
    const end = Math.max(0, content.getBoundingClientRect().height - view.height)
    const found = viewport.scrollTop
    const held = this.following ? found : Math.max(0, found + driftOf(this.anchors, content))
    this.following = this.following ? found >= Math.min(this.lastTop, end) - 1 : this.resumes(held, end)

    const top = this.following ? end : held
    prop.style.top = `${Math.floor(top)}px`
    if (Math.abs(top - found) >= 0.5) viewport.scrollTop = top
    this.lastTop = viewport.scrollTop
    this.lastEnd = end
    this.anchors = this.following ? [] : anchorsIn(content, view)
    this.report({
      following: this.following,
      isAway: end - top > AT_END_PIXELS,
      nearTop: top < NEAR_PIXELS,
      nearEnd: end - top < NEAR_PIXELS,
    })
  }

  /** While a turn runs, the end may come into view by itself. Only the user's own way there counts. */
  private resumes(top: number, end: number): boolean {
    if (!this.showsLatest || this.selected !== '') return false
    const found = this.parts.viewport.scrollTop
    if (found > this.lastTop && found >= this.lastEnd - AT_END_PIXELS) return true
    return end === 0 ? top === 0 : !this.isWorking && top >= end - 1
  }

  private onClick(target: EventTarget | null): void {
    if (!(target instanceof Element)) return
    const toggle = (
      target.closest('button') ?? target.closest('.list-item')?.querySelector('button')
    )?.closest(TOGGLE)
    if (!toggle) return
    if (toggle.getAttribute('aria-expanded') === 'false') this.hold()
    const { viewport, content } = this.parts
    // What was clicked stays under the pointer.
    if (toggle.getBoundingClientRect().bottom > viewport.getBoundingClientRect().top)
      this.anchors.unshift(anchorOf(toggle, content))
  }

  private onSelection(): void {
    const selected = selectedIn(this.parts.content)?.toString() ?? ''
    if (selected === this.selected) return
    this.selected = selected
    if (selected !== '') this.hold()
    else if (this.showsLatest && this.lastTop >= this.lastEnd - AT_END_PIXELS) return this.follow()
    this.settle()
  }
}

function isUpward({ deltaX, deltaY, ctrlKey }: WheelEvent): boolean {
  return deltaY < -Math.abs(deltaX) && !ctrlKey
}

import { MAX_WRITE_CHARS, PASTE_TOO_LONG, type TerminalInfo, type TerminalOutput } from '@shared/terminals'
import { FitAddon } from '@xterm/addon-fit'
import { Unicode11Addon } from '@xterm/addon-unicode11'
import { WebLinksAddon } from '@xterm/addon-web-links'
import { Terminal } from '@xterm/xterm'
import '@xterm/xterm/css/xterm.css'
import { call } from '../client/call'
import { copyText } from '../ui/clipboard'
import { coalesced } from '../ui/coalesced'
import { showError } from '../ui/errors'
import { IS_MAC } from '../ui/keys'
import { inOrder } from './in-order'
import { ownerOf } from './key-owner'
import { terminalLook } from './look'
import { quoteInMessage } from './quote'

const SYSTEM = IS_MAC ? 'mac' : navigator.userAgent.includes('Windows') ? 'windows' : 'linux'
const SCROLLBACK_LINES = 10_000
/** xterm lets the page draw only between two writes. */
const SLICE_CHARS = 8192
/** Whatever a terminal says by itself begins with Escape. So does a paste, which is the user's. */
const MAY_BE_REPLY = /^\x1b(?!\[200~)./s

interface Listener {
  /** Enter was pressed after the shell had exited. */
  onRestart(): void
  onStep(step: 1 | -1): void
}

/** Draws one of the engine's terminals. It outlives the pane, and keeps its lines and its place meanwhile. */
export class Screen {
  readonly id: string
  readonly xterm: Terminal
  /** The offset up to which it has drawn. */
  after = 0
  /** False once the shell has exited, and all that it printed is drawn. */
  isLive = true
  private readonly element = document.createElement('div')
  private readonly fitter = new FitAddon()
  private readonly listener: Listener
  private replayEnd: number
  private isReplaying = false
  private dropped = (): void => undefined

  /** All that `info` counts as written is drawn as a replay. */
  constructor({ id, cols, rows, written }: TerminalInfo, listener: Listener) {
    this.id = id
    this.listener = listener
    this.replayEnd = written
    const links = {
      activate: openLink,
      hover: (_: MouseEvent, address: string) =>
        (this.element.title = `${IS_MAC ? '⌘' : 'Ctrl'}+click opens ${address}`),
      leave: () => this.element.removeAttribute('title'),
    }
    this.xterm = new Terminal({
      ...terminalLook(),
      cols,
      rows,
      scrollback: SCROLLBACK_LINES,
      linkHandler: links,
      macOptionClickForcesSelection: true,
      // For the widths of Unicode 11.
      allowProposedApi: true,
    })
    for (const addon of [this.fitter, new Unicode11Addon(), new WebLinksAddon(openLink, links)])
      this.xterm.loadAddon(addon)
    this.xterm.unicode.activeVersion = '11'
    this.xterm.attachCustomKeyEventHandler((event) => this.isForShell(event))
    this.xterm.onResize(coalesced(() => this.sendSize()))
    const send = inOrder((data) => call('terminals.write', { id, data }), showError)
    this.xterm.onData((data) => {
      if (this.isReplaying && MAY_BE_REPLY.test(data)) return
      if (data.length > MAX_WRITE_CHARS) showError(PASTE_TOO_LONG)
      else if (this.isLive) send(data)
      else if (data === '\r') listener.onRestart()
    })
  }

  /** Gives the way to take it out again. */
  showIn(host: HTMLElement): () => void {
    host.append(this.element)
    if (!this.xterm.element) {
      this.xterm.open(this.element)
      this.xterm.textarea?.setAttribute('data-pane-focus', '')
      this.xterm.textarea?.setAttribute('aria-label', 'Terminal input')
      this.xterm.textarea?.setAttribute(
        'aria-description',
        'F6 leaves. The terminal’s menu has a mode for screen readers.',
      )
    }
    const observer = new ResizeObserver(() => this.fit())
    observer.observe(this.element)
    return () => {
      observer.disconnect()
      this.element.remove()
    }
  }

  /** What was printed while nobody read is old by now, and its questions to the terminal get no answer. */
  replayUntil(offset: number): void {
    this.replayEnd = offset
  }

  async draw({ from, data, modes, written, state }: TerminalOutput): Promise<void> {
    if (from > this.after) {
      this.xterm.reset()
      this.replayUntil(written)
    }
    const old = Math.max(this.replayEnd - from, 0)
    this.isReplaying = true
    await this.write(modes + data.slice(0, old))
    this.isReplaying = false
    await this.write(data.slice(old))
    this.after = from + data.length
    this.isLive = state === 'running' || this.after < written
    if (old === 0 || this.after < this.replayEnd) return
    this.fit()
    if (this.xterm.buffer.active.type === 'alternate') await this.askForRedraw().catch(showError)
  }

  selectVisible(): void {
    const { viewportY } = this.xterm.buffer.active
    this.xterm.selectLines(viewportY, viewportY + this.xterm.rows - 1)
  }

  copySelection(): void {
    if (this.xterm.hasSelection()) void copyText(this.xterm.getSelection().trimEnd())
    this.xterm.clearSelection()
  }

  quoteSelection(): void {
    quoteInMessage(this.xterm.getSelection())
    this.xterm.clearSelection()
  }

  dispose(): void {
    this.isLive = false
    this.xterm.dispose()
    this.dropped()
  }

  /** A replay is drawn at the size that it was printed for. */
  private fit(): void {
    if (this.element.clientHeight > 0 && this.after >= this.replayEnd) this.fitter.fit()
  }

  private async sendSize(fewerRows = 0): Promise<void> {
    const { id, xterm } = this
    await call('terminals.resize', { id, cols: xterm.cols, rows: Math.max(xterm.rows - fewerRows, 1) })
  }

  /** A program that fills the screen draws all of it anew when the size changes. */
  private async askForRedraw(): Promise<void> {
    await this.sendSize(1)
    await this.sendSize()
  }

  private write(text: string): Promise<void> {
    return new Promise((resolve) => {
      this.dropped = resolve
      if (text === '') resolve()
      for (let at = 0; at < text.length; at += SLICE_CHARS) {
        const end = at + SLICE_CHARS
        this.xterm.write(text.slice(at, end), end < text.length ? undefined : resolve)
      }
    })
  }

  private isForShell(event: KeyboardEvent): boolean {
    const owner = ownerOf(event, { system: SYSTEM, hasSelection: this.xterm.hasSelection() })
    if (owner === 'shell' || owner === 'window') return owner === 'shell'
    if (event.type !== 'keydown') return false
    event.preventDefault()
    if (owner === 'copy') this.copySelection()
    else this.listener.onStep(owner === 'next' ? 1 : -1)
    return false
  }
}

/** A plain click only gives the terminal the focus. */
function openLink(event: MouseEvent, address: string): void {
  if ((IS_MAC ? event.metaKey : event.ctrlKey) && /^https?:\/\//i.test(address))
    window.open(address, '_blank', 'noreferrer')
}

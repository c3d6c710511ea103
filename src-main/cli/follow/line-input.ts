import { type CompleterResult, createInterface, type Interface, type Key } from 'node:readline'

/** Lines that come this close together were pasted, and belong to one message. */
const PASTE_GAP_MS = 15

export interface InputHandlers {
  /** A line is ready, the input has ended, or the user has erased what they were typing. */
  changed(): void
  escape(): void
  interrupt(): void
  /** What Tab may make of the line. It must not fail. */
  complete(line: string): Promise<string[]>
}

/** Lines from a person at a terminal, or from a pipe. */
export class LineInput {
  readonly lines: string[] = []
  readonly isPerson: boolean
  ended = false
  private readonly readline: Interface
  private pasted: string[] = []
  private pasteTimer: NodeJS.Timeout | undefined

  constructor(handlers: InputHandlers, { silent }: { silent: boolean }) {
    const { stdin, stdout } = process
    this.isPerson = stdin.isTTY && stdout.isTTY && !silent
    const output = silent ? undefined : stdout
    this.readline = createInterface({
      input: stdin,
      output,
      terminal: this.isPerson,
      escapeCodeTimeout: 50,
      completer: (line: string, done: (error: null, result: CompleterResult) => void) => {
        // Anywhere but in a command's name, a tab is text.
        if (this.pasted.length > 0 || !/^\/\S*$/.test(line)) return done(null, [['\t'], ''])
        void handlers.complete(line).then((lines) => done(null, [lines, line]))
      },
    })

    const take = (): void => {
      // The last line of a paste may have no line break, and waits for Enter.
      if (this.readline.line && !this.ended) return
      if (this.pasted.length > 0) this.lines.push(this.pasted.join('\n'))
      this.pasted = []
      handlers.changed()
    }
    this.readline.on('line', (line) => {
      this.pasted.push(line)
      if (!this.isPerson) return take()
      this.readline.setPrompt('')
      clearTimeout(this.pasteTimer)
      this.pasteTimer = setTimeout(take, PASTE_GAP_MS)
    })
    this.readline.on('close', () => {
      this.ended = true
      take()
    })
    this.readline.on('SIGINT', () => {
      if (!this.isTyping) return handlers.interrupt()
      this.pasted = []
      this.readline.write('', { ctrl: true, name: 'e' })
      this.readline.write('', { ctrl: true, name: 'u' })
    })
    stdin.on('keypress', (_: unknown, key: Key | undefined) => {
      if (key?.name === 'escape') handlers.escape()
      if (!this.isTyping) handlers.changed()
    })
  }

  get isTyping(): boolean {
    return this.isPerson && !this.ended && (this.readline.line !== '' || this.pasted.length > 0)
  }

  ask(prompt: string): void {
    if (this.ended) return
    this.readline.setPrompt(prompt)
    this.readline.prompt(true)
  }

  close(): void {
    clearTimeout(this.pasteTimer)
    this.readline.close()
    process.stdin.unref?.()
  }
}

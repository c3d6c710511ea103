import { randomUUID } from 'node:crypto'
import type { TerminalInfo, TerminalOutput, TerminalSize } from '@shared/terminals'
import { LoomError } from '../../errors'
import { Scrollback } from './scrollback'
import { ShellProcess } from './shell-process'
import type { UserShell } from './user-shell'

const READ_CHARS = 64 * 1024
/** How far a program may run ahead of its reader. It bounds how long Ctrl+C takes to show. */
const WINDOW_CHARS = 2 * READ_CHARS
/** A reader that has not come back by then has gone, as at a reload. */
const READER_LIMIT_MS = 3000
/** With no reader, a flood rests this long after each window's worth, which leaves the processor to others. */
const REST_MS = 25

/** Leaves the second screen, and turns off what a program that died may have left on. */
const FRESH_START = '\x1b[?1047l\x1b[?1000;1002;1003;1004;1006;2004l\x1b[!p\r\n'

interface Surroundings {
  workspace: string
  shell: UserShell
  onChange(): void
  onError(error: unknown): void
}

/** One tab of the user's: a shell, or the one that takes its place, and the recent output of both. */
export class Terminal {
  readonly id = randomUUID()
  private readonly surroundings: Surroundings
  private readonly output = new Scrollback()
  private size: TerminalSize
  private process: ShellProcess | undefined
  private starting: Promise<void> | undefined
  private status: Pick<TerminalInfo, 'state' | 'exit_code'> = { state: 'exited', exit_code: null }
  private hasReader = false
  private taken = 0
  private pause: NodeJS.Timeout | undefined

  constructor(surroundings: Surroundings, size: TerminalSize) {
    this.surroundings = surroundings
    this.size = size
  }

  get info(): TerminalInfo {
    const { workspace, shell } = this.surroundings
    return {
      id: this.id,
      workspace,
      shell: shell.name,
      written: this.output.end,
      ...this.size,
      ...this.status,
    }
  }

  /** Does nothing while a shell runs. */
  async start(): Promise<void> {
    if (this.status.state === 'running') return
    await (this.starting ??= this.spawn().finally(() => (this.starting = undefined)))
  }

  /** A reader has drawn all before `offset`. */
  acknowledge(offset: number): void {
    this.hasReader = true
    this.taken = Math.min(Math.max(this.taken, offset), this.output.end)
    if (this.output.end - this.taken < WINDOW_CHARS) this.flow()
  }

  read(after: number): TerminalOutput {
    return { ...this.info, ...this.output.read(after, READ_CHARS) }
  }

  write(data: string): void {
    if (this.status.state !== 'running')
      throw new LoomError('invalid_input', 'The shell has exited. Restart it, or open another terminal.')
    this.process?.pty.write(data)
  }

  resize(size: TerminalSize): void {
    this.size = size
    try {
      if (this.status.state === 'running') this.process?.pty.resize(size.cols, size.rows)
    } catch (error) {
      // The terminal closes a moment before the shell's exit is known.
      this.surroundings.onError(error)
    }
  }

  async program(): Promise<string | undefined> {
    return this.process?.program()
  }

  /** Never rejects. */
  async close(): Promise<void> {
    await Promise.allSettled([this.starting])
    this.hasReader = false
    this.flow()
    await this.process?.end().catch(this.surroundings.onError)
  }

  private async spawn(): Promise<void> {
    const { shell, workspace, onChange, onError } = this.surroundings
    const before = this.process
    await before?.end().catch(onError)
    const started = await ShellProcess.start(shell, workspace, this.size, onError)
    this.process = started
    this.status = { state: 'running', exit_code: null }
    if (before) this.take(FRESH_START)
    started.pty.onData((chunk) => this.take(chunk))
    void started.exited.then((exit_code) => {
      this.flow()
      this.status = { state: 'exited', exit_code }
      onChange()
      return started.end().catch(onError)
    })
  }

  private take(chunk: string): void {
    this.output.append(chunk)
    this.surroundings.onChange()
    if (this.pause || this.output.end - this.taken < WINDOW_CHARS) return
    this.process?.pty.pause()
    this.pause = setTimeout(
      () => {
        this.hasReader = false
        this.taken = this.output.end
        this.flow()
      },
      this.hasReader ? READER_LIMIT_MS : REST_MS,
    )
  }

  private flow(): void {
    clearTimeout(this.pause)
    this.pause = undefined
    this.process?.pty.resume()
  }
}

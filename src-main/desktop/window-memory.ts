import { readFileSync, renameSync, writeFileSync } from 'node:fs'
import { rename, writeFile } from 'node:fs/promises'
import { setTimeout as sleep } from 'node:timers/promises'
import { messageOf, systemCode } from '../errors'
import { type WindowState, windowStateIn } from './window-state'

/** A drag changes the state with each frame. */
const PAUSE_MS = 100
/** The state may hold what the user has typed. */
const PRIVATE = { mode: 0o600 }

/** The window's state, in a file. Trouble with that costs only the state, so it goes to the log. */
export class WindowMemory {
  state: WindowState
  private readonly file: string
  private stored: WindowState
  private isSaving = false

  constructor(file: string) {
    this.file = file
    this.state = this.stored = windowStateIn(this.read())
  }

  update(change: Partial<WindowState>): void {
    this.state = { ...this.state, ...change }
    if (!this.isSaving) void this.save()
  }

  /** For the moment before the app exits. */
  flush(): void {
    if (this.stored === this.state) return
    this.stored = this.state
    try {
      writeFileSync(`${this.file}.last`, JSON.stringify(this.state), PRIVATE)
      renameSync(`${this.file}.last`, this.file)
    } catch (error) {
      this.report('save', error)
    }
  }

  private async save(): Promise<void> {
    this.isSaving = true
    let tried: WindowState | undefined
    while (tried !== this.state) {
      tried = this.state
      await this.write(tried).catch((error: unknown) => this.report('save', error))
      await sleep(PAUSE_MS, undefined, { ref: false })
    }
    this.isSaving = false
  }

  private async write(state: WindowState): Promise<void> {
    const before = this.stored
    await writeFile(`${this.file}.new`, JSON.stringify(state), PRIVATE)
    // A flush has overtaken this.
    if (this.stored !== before) return
    await rename(`${this.file}.new`, this.file)
    this.stored = state
  }

  private read(): unknown {
    try {
      return JSON.parse(readFileSync(this.file, 'utf8').trim())
    } catch (error) {
      if (systemCode(error) !== 'ENOENT') this.report('read', error)
      return undefined
    }
  }

  private report(verb: string, error: unknown): void {
    process.stderr.write(`loom: Cannot ${verb} ${this.file}. ${messageOf(error)}\n`)
  }
}

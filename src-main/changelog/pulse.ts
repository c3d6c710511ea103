import { readFile, rm, utimes, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import type { Log } from '../log'
import { KEEPER_MARK, keepersGone } from '../shell/keepers'
import { statIfPresent } from '../workspace/file-state'
import { unlessCode } from '../workspace/paths'

const BEAT_MS = 100

/** A file touched while a watched call lives. After a crash, its time tells until when the call had effects. */
export class Pulses {
  private readonly folder: string
  private readonly log: Log
  private readonly beating = new Map<number, NodeJS.Timeout>()

  constructor(home: string, log: Log) {
    this.folder = join(home, 'locks')
    this.log = log
  }

  async start(watch: number): Promise<void> {
    const file = this.fileOf(watch)
    const complain = (error: unknown): void => {
      if (!this.isBeating(watch)) return
      clearInterval(timer)
      this.log.error('Cannot note that a command is alive', error)
    }
    const timer = setInterval(
      () => void utimes(file, new Date(), new Date()).catch(complain),
      BEAT_MS,
    ).unref()
    this.beating.set(watch, timer)
    await writeFile(file, KEEPER_MARK).catch(complain)
  }

  isBeating(watch: number): boolean {
    return this.beating.has(watch)
  }

  stop(watch: number): void {
    clearInterval(this.beating.get(watch))
    this.beating.delete(watch)
  }

  /** A command outlives its Loom by a moment, and a look taken meanwhile would miss its last changes. */
  async untilStill(watch: number): Promise<void> {
    try {
      await keepersGone((await unlessCode(readFile(this.fileOf(watch), 'utf8'), ['ENOENT'])) ?? '')
    } catch (error) {
      this.log.error('Cannot tell whether a command that was cut off has ended', error)
    }
  }

  /** With no trace left, every change counts as later. */
  async endOf(watch: number): Promise<number> {
    const stats = await statIfPresent(this.fileOf(watch))
    return stats ? stats.mtimeMs + 1.5 * BEAT_MS : 0
  }

  async remove(watch: number): Promise<void> {
    this.stop(watch)
    await rm(this.fileOf(watch), { force: true })
  }

  private fileOf(watch: number): string {
    return join(this.folder, `pulse-${watch}`)
  }
}

import type { IPty } from 'node-pty'
import type { TerminalSize } from '@shared/terminals'
import { within } from '../../time-limit'
import { openTerminal } from '../job'
import { listProcesses, type ProcessInfo } from '../process-list'
import { ProcessTree, signalProcess, withDescendants } from '../process-tree'
import { startHangUpWatchdog, type Watchdog } from '../watchdog'
import { closeConsole, killTree } from '../windows-job'
import type { UserShell } from './user-shell'

/** Time for a shell to save its history, and an editor its buffers. */
const HANG_UP_GRACE_MS = 500
const NO_MARK = 'LOOM_NO_MARK'

/** One run of the user's shell, with all that it starts in its terminal. */
export class ShellProcess {
  readonly pty: IPty
  /** Null where a signal ended it. */
  readonly exited: Promise<number | null>
  private readonly tree: ProcessTree
  private readonly watchdog: Watchdog | undefined
  private running = true
  private ending: Promise<void> | undefined

  private constructor(pty: IPty, onError: (error: Error) => void) {
    this.pty = pty
    this.tree = new ProcessTree(pty.pid, NO_MARK, inTerminalOf)
    this.watchdog = process.platform === 'win32' ? undefined : startHangUpWatchdog(pty.pid, onError)
    this.exited = new Promise((resolve) =>
      pty.onExit(({ exitCode, signal }) => {
        this.running = false
        this.watchdog?.dismiss()
        resolve(signal ? null : exitCode)
      }),
    )
  }

  static async start(
    { path, args, env }: UserShell,
    cwd: string,
    size: TerminalSize,
    onError: (error: Error) => void,
  ): Promise<ShellProcess> {
    return new ShellProcess(await openTerminal(path, args, cwd, env, size), onError)
  }

  /** The name of a program that the shell has started, and that still runs. Windows does not tell. */
  async program(): Promise<string | undefined> {
    if (!this.running || process.platform === 'win32') return undefined
    const { pid } = this.pty
    return (await listProcesses(pid, NO_MARK)).findLast(({ parent }) => parent === pid)?.name
  }

  end(): Promise<void> {
    return (this.ending ??= process.platform === 'win32' ? this.endOnWindows() : this.hangUp())
  }

  private async hangUp(): Promise<void> {
    try {
      // First, since the system forgets whose terminal it was once the shell has gone.
      const members = await this.tree.members()
      for (const { pid } of members) signalProcess(pid, 'SIGHUP')
      await this.tree.end(await this.tree.remainingAfter(HANG_UP_GRACE_MS))
    } finally {
      if (this.running) this.pty.kill('SIGKILL')
    }
  }

  private async endOnWindows(): Promise<void> {
    if (this.running) await killTree(this.pty.pid)
    await within(HANG_UP_GRACE_MS, this.exited)
    closeConsole(this.pty)
  }
}

/** A program that has left for a session of its own, as tmux and a windowed editor do, is no longer the terminal's. */
function inTerminalOf(all: ProcessInfo[], shell: number, known: ReadonlySet<number>): ProcessInfo[] {
  const terminal = all.find(({ pid, group }) => pid === shell && group === shell)?.terminal
  const belongs = (one: ProcessInfo): boolean =>
    one.session === shell || known.has(one.pid) || (terminal !== undefined && one.terminal === terminal)
  return withDescendants(all.filter(belongs), all)
}

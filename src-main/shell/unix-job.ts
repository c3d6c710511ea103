import { randomBytes } from 'node:crypto'
import type { IPty } from 'node-pty'
import { within } from '../time-limit'
import abandon from './abandon.sh?raw'
import { type Cleanup, type Job, type JobRequest, openTerminal } from './job'
import { KEEPER_MARK } from './keepers'
import type { ProcessInfo } from './process-list'
import { ProcessTree, signalProcess, waitsForTerminal } from './process-tree'
import supervisor from './supervisor.sh?raw'
import { hasReader, type Modes, modesOf } from './terminal-readers'

/** The `tee` in `> >(tee log)` ends by itself, a moment after the shell. */
const LEFTOVER_GRACE_MS = 150
const DRAIN_LIMIT_MS = 5000
const DRAIN_STEP_MS = 200
const END_OF_FILE = '\x04'

/** Nothing reads them, and a terminal holds as few as 1,024 bytes of input. */
const MAX_NUDGES = 900

export async function startUnixJob(request: JobRequest): Promise<Job> {
  const { shell, command, cwd, env, input, launcher = '' } = request
  const mark = `LOOM_JOB_${randomBytes(8).toString('hex')}`
  // Passed as variables, so that `pkill -f` and `ps | grep` do not find the command's own text.
  const args = ['-c', 'eval "$LOOM_SUPERVISOR"', 'loom', shell.path, mark]
  const terminal = await openTerminal(shell.path, args, cwd, {
    ...env,
    LOOM_SUPERVISOR: abandon + supervisor,
    LOOM_COMMAND: command,
    LOOM_LAUNCHER: launcher,
    LOOM_INPUT: input,
    // The supervisor keeps the mark from the command.
    LOOM_KEEPER: KEEPER_MARK,
    [KEEPER_MARK]: '1',
  })
  return new UnixJob(terminal, mark, request)
}

/** Loom's side of supervisor.sh. */
class UnixJob implements Job {
  readonly exited: Promise<number | null>
  private readonly drained: Promise<unknown>
  private readonly terminal: IPty
  private readonly tree: ProcessTree
  private readonly input: JobRequest['input']
  private finished = false
  private closed = false
  private nudges = 0
  /** At the latest check. */
  private members: ProcessInfo[] = []

  constructor(terminal: IPty, mark: string, { input, onData }: JobRequest) {
    this.input = input
    this.terminal = terminal
    this.tree = new ProcessTree(terminal.pid, mark)
    terminal.onData(onData)
    const closed = new Promise<null>((resolve) => terminal.onExit(() => resolve(null)))
    void closed.then(() => (this.closed = true))
    this.exited = Promise.race([report(terminal, mark, '\\d+').then(Number), closed])
    void this.exited.then((code) => (this.finished = code !== null))
    this.drained = Promise.race([report(terminal, mark, 'drained'), closed])
  }

  async waitsForInput(_lastLine: string, quietMs: number): Promise<boolean> {
    // A program that polls the terminal reads it, and so is stopped, only when there is something to read.
    // This never answers a prompt: the system refuses the read.
    if (this.input === 'none' && quietMs > 200 && this.nudges++ < MAX_NUDGES) this.write(END_OF_FILE)
    this.members = await this.tree.members()
    return waitsForTerminal(this.members)
  }

  async isRead(): Promise<boolean | undefined> {
    if (process.platform !== 'linux') return undefined
    return (
      !this.closed &&
      hasReader(
        this.device,
        this.members.map(({ pid }) => pid),
      )
    )
  }

  async modes(): Promise<Modes | undefined> {
    return this.closed ? undefined : modesOf(this.device)
  }

  write(data: string): void {
    if (!this.closed) this.terminal.write(data)
  }

  async hasProcesses(): Promise<boolean> {
    return !this.closed && (await this.tree.members()).length > 0
  }

  async close(): Promise<Cleanup> {
    const { pid } = this.terminal
    const { finished } = this
    try {
      const running = await this.tree.remainingAfter(finished ? LEFTOVER_GRACE_MS : 0)
      let survivors = await this.tree.end(running)
      if (!this.closed) signalProcess(pid, 'SIGUSR1')
      await this.drain()
      // A command stopped in its first instant may have started only after the first look.
      if (!finished && survivors.length === 0) survivors = await this.tree.end(await this.tree.members())
      signalProcess(-pid, 'SIGKILL')
      return {
        leftovers: finished ? running.map(({ name }) => name) : [],
        survivors: survivors.map(({ name }) => name),
      }
    } catch (error) {
      // The supervisor has a way of its own to end the command.
      signalProcess(pid, 'SIGHUP')
      throw error
    }
  }

  /** A supervisor that runs its command in the foreground answers only once that has ended. */
  private async drain(): Promise<void> {
    const deadline = performance.now() + DRAIN_LIMIT_MS
    while ((await within(DRAIN_STEP_MS, this.drained)) === undefined && performance.now() < deadline)
      await this.tree.end(await this.tree.members())
  }

  /** node-pty has it, and leaves it out of its types. */
  private get device(): string {
    return String(Reflect.get(this.terminal, 'ptsName'))
  }
}

/** The supervisor's report is an escape sequence, which never shows in the output. */
function report(terminal: IPty, mark: string, pattern: string): Promise<string> {
  const sequence = new RegExp(`\x1b\\]${mark};(${pattern})\x07`)
  let recent = ''
  return new Promise((resolve) => {
    terminal.onData((chunk) => {
      recent = recent.slice(-64) + chunk
      const value = sequence.exec(recent)?.[1]
      if (value !== undefined) resolve(value)
    })
  })
}

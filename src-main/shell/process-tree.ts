import { setTimeout as sleep } from 'node:timers/promises'
import { systemCode } from '../errors'
import { listProcesses, type ProcessInfo } from './process-list'

const POLL_MS = 15
/** No process has this id. */
const NO_SUPERVISOR = -1

/** Time to clean up after SIGTERM. Git, for one, removes its lock files. */
const TERM_GRACE_MS = 300
const KILL_LIMIT_MS = 2000

/** All that one command started under its supervisor, however it detached itself. */
export class ProcessTree {
  private readonly supervisor: number
  private readonly mark: string
  private readonly select: typeof membersOf
  /** The last look. A child that has lost its parent since then is still known by it. */
  private known = new Set<number>()

  constructor(supervisor: number, mark: string, select = membersOf) {
    this.supervisor = supervisor
    this.select = select
    this.mark = mark
  }

  /** For a program that has no supervisor: all that carry its mark, itself too, and their descendants. */
  static marked(mark: string): ProcessTree {
    return new ProcessTree(NO_SUPERVISOR, mark)
  }

  async members(): Promise<ProcessInfo[]> {
    const members = this.select(await listProcesses(this.supervisor, this.mark), this.supervisor, this.known)
    this.known = new Set(members.map(({ pid }) => pid))
    return members
  }

  /** Who is still there once all have ended, or the time is up. */
  async remainingAfter(limitMs: number, signal?: NodeJS.Signals): Promise<ProcessInfo[]> {
    const deadline = performance.now() + limitMs
    for (;;) {
      const members = await this.members()
      if (members.length === 0 || performance.now() >= deadline) return members
      if (signal) for (const { pid } of members) signalProcess(pid, signal)
      await sleep(POLL_MS)
    }
  }

  /** Returns those that could not be ended, such as another user's. */
  async end(members: ProcessInfo[]): Promise<ProcessInfo[]> {
    if (members.length === 0) return []
    for (const { pid } of members) signalProcess(pid, 'SIGTERM')
    for (const { pid, stopped } of members) if (stopped) signalProcess(pid, 'SIGCONT')
    if ((await this.remainingAfter(TERM_GRACE_MS)).length === 0) return []
    return this.remainingAfter(KILL_LIMIT_MS, 'SIGKILL')
  }
}

/** Those that carry the mark, share the supervisor's terminal or are known already, and their descendants. */
export function membersOf(all: ProcessInfo[], supervisor: number, known: ReadonlySet<number>): ProcessInfo[] {
  // Until the supervisor leads its own group, its terminal is still Loom's.
  const terminal = all.find(({ pid, group }) => pid === supervisor && group === supervisor)?.terminal
  const others = all.filter(({ pid, group }) => pid !== supervisor && group !== supervisor)
  const own = others.filter(
    (one) => one.marked || known.has(one.pid) || (terminal !== undefined && one.terminal === terminal),
  )
  return withDescendants(own, others)
}

export function withDescendants(some: ProcessInfo[], all: ProcessInfo[]): ProcessInfo[] {
  const members = new Set(some)
  for (const member of members) for (const child of all) if (child.parent === member.pid) members.add(child)
  return [...members]
}

/**
 * The system stops a whole process group when one of it reads the terminal from the background. So one stopped
 * child in a running command's own group was paused on purpose, and is not waiting for input.
 */
export function waitsForTerminal(members: ProcessInfo[]): boolean {
  const pids = new Set(members.map(({ pid }) => pid))
  const leader = members.find((one) => one.terminal && one.pid === one.group && !pids.has(one.parent))
  if (!leader) return false
  return members.some(
    (one) =>
      one.stopped && one.terminal === leader.terminal && (one === leader || one.group !== leader.group),
  )
}

/** A negative `pid` names a group. One that is gone or not the user's shows in the next look at the tree. */
export function signalProcess(pid: number, signal: NodeJS.Signals): void {
  try {
    process.kill(pid, signal)
  } catch (error) {
    if (systemCode(error) !== 'ESRCH' && systemCode(error) !== 'EPERM') throw error
  }
}

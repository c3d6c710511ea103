import { execFile } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { readdir, readFile } from 'node:fs/promises'
import { basename } from 'node:path'
import { setImmediate as nextTurn } from 'node:timers/promises'
import { promisify } from 'node:util'
import { systemCode } from '../errors'
import { unlessCode } from '../workspace/paths'

export const GONE_OR_FOREIGN = ['ENOENT', 'ESRCH', 'EACCES', 'EPERM']
const FILES_AT_ONCE = 64

export interface ProcessInfo {
  pid: number
  parent: number
  group: number
  /** Only Linux tells. */
  session?: number
  /** Equal for processes that share a terminal. Undefined for one that has none. */
  terminal: string | undefined
  stopped: boolean
  name: string
  /** Whether its environment has the variable that was asked about. */
  marked: boolean
}

/** The live processes that may have come from `root`, which was started with the variable `mark`. */
export function listProcesses(root: number, mark: string): Promise<ProcessInfo[]> {
  return process.platform === 'linux' ? listFromProc(root, mark) : listFromPs(mark)
}

/** Quicker than ps, which a slim container lacks. */
async function listFromProc(root: number, mark: string): Promise<ProcessInfo[]> {
  const rootStart = readStat(root)?.start ?? 0
  const pids = (await readdir('/proc')).map(Number).filter(Number.isInteger)
  const inspect = async (pid: number): Promise<ProcessInfo[]> => {
    const stat = readStat(pid)
    if (!stat || stat.start < rootStart) return []
    // The root's own group is no part of what it started.
    if (stat.info.group === root) return [{ ...stat.info, marked: false }]
    const environment = await unlessCode(readFile(`/proc/${pid}/environ`), GONE_OR_FOREIGN)
    return [{ ...stat.info, marked: environment?.includes(`${mark}=`) ?? false }]
  }
  const found: ProcessInfo[] = []
  while (pids.length > 0) {
    found.push(...(await Promise.all(pids.splice(0, FILES_AT_ONCE).map(inspect))).flat())
    await nextTurn()
  }
  return found
}

/** The system has this in memory, and a trip through the thread pool for each process slowed every command. */
function statText(pid: number): string {
  try {
    return readFileSync(`/proc/${pid}/stat`, 'utf8')
  } catch (error) {
    if (GONE_OR_FOREIGN.includes(systemCode(error) ?? '')) return ''
    throw error
  }
}

function readStat(pid: number): { info: Omit<ProcessInfo, 'marked'>; start: number } | undefined {
  const [, name, rest] = /\((.*)\) (.*)/s.exec(statText(pid)) ?? []
  if (name === undefined || rest === undefined) return undefined
  const fields = rest.split(' ')
  const [state, parent, group, session, terminal] = fields
  if (state === 'Z' || state === 'X') return undefined
  return {
    info: {
      pid,
      parent: Number(parent),
      group: Number(group),
      session: Number(session),
      terminal: terminal === '0' ? undefined : terminal,
      stopped: state === 'T',
      name,
    },
    start: Number(fields[19]),
  }
}

async function listFromPs(mark: string): Promise<ProcessInfo[]> {
  const columns = ['pid', 'ppid', 'pgid', 'tty', 'stat', 'command'].flatMap((name) => ['-o', `${name}=`])
  const withEnvironment = process.platform === 'darwin' ? '-E' : '-e'
  const { stdout } = await promisify(execFile)('/bin/ps', ['-axww', withEnvironment, ...columns], {
    maxBuffer: 256 * 1024 * 1024,
  })
  return parsePs(stdout, mark)
}

export function parsePs(listing: string, mark: string): ProcessInfo[] {
  const rows = listing.matchAll(/^ *(\d+) +(\d+) +(\d+) +(\S+) +([^Z\s])\S* +(\S+)(.*)$/gm)
  return [...rows].map(([, pid, parent, group, terminal = '', state, program = '', rest = '']) => ({
    pid: Number(pid),
    parent: Number(parent),
    group: Number(group),
    terminal: /^[?-]+$/.test(terminal) ? undefined : terminal,
    stopped: state === 'T',
    name: basename(program),
    marked: rest.includes(`${mark}=`),
  }))
}

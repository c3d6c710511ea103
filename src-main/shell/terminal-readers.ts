import { execFile } from 'node:child_process'
import { constants } from 'node:fs'
import { open, readdir, readFile, readlink } from 'node:fs/promises'
import { promisify } from 'node:util'
import { systemCode } from '../errors'
import { unlessCode } from '../workspace/paths'
import { GONE_OR_FOREIGN } from './process-list'

const EPOLL_READ = 0x1
/** Go registers each file that it opens this way, whether it reads it or not. */
const EPOLL_EDGE = 0x80000000
/** A call of select or pselect that waits to read standard input alone. */
const SELECTS_STDIN = process.arch === 'x64' ? /^(23|270) 0x1 0x[^0]/ : /^72 0x1 0x[^0]/

export interface Modes {
  echo: boolean
  /** False where a program takes each key as it comes. */
  byLine: boolean
  /** It wants a key and no Enter, as `read -n1` does. A line editor takes keys too, but has Enter passed on as it is. */
  byKey: boolean
}

/** Undefined once the terminal has closed. */
export async function modesOf(device: string): Promise<Modes | undefined> {
  const [listing] = await Promise.allSettled([
    promisify(execFile)('stty', [process.platform === 'linux' ? '-F' : '-f', device, '-a'], {
      env: { PATH: `/usr/bin:/bin:${process.env.PATH}`, LC_ALL: 'C' },
    }),
  ])
  if (listing.status === 'rejected') return undefined
  const flags = listing.value.stdout.split(/\s+/)
  const byLine = !flags.includes('-icanon')
  return { echo: !flags.includes('-echo'), byLine, byKey: !byLine && flags.includes('icrnl') }
}

/** Whether one of these processes waits to read the terminal. Only Linux tells. */
export async function hasReader(device: string, pids: number[]): Promise<boolean> {
  if (await isBeingRead(device)) return true
  return (await Promise.all(pids.map((pid) => polls(pid, device)))).includes(true)
}

/** A waiting reader holds the terminal's lock, so that even a read of no bytes is refused. This sees sudo too. */
async function isBeingRead(device: string): Promise<boolean> {
  const flags = constants.O_RDONLY | constants.O_NOCTTY | constants.O_NONBLOCK
  const file = await unlessCode(open(device, flags), [...GONE_OR_FOREIGN, 'EIO', 'EBUSY'])
  try {
    // `read` would not ask the system for no bytes.
    await file?.readv([Buffer.alloc(0)])
    return false
  } catch (error) {
    if (systemCode(error) === 'EAGAIN') return true
    if (systemCode(error) === 'EIO') return false
    throw error
  } finally {
    await file?.close()
  }
}

/** As Node and `read -t` do, which read only once there is something to read. */
async function polls(pid: number, device: string): Promise<boolean> {
  const numbers = (await unlessCode(readdir(`/proc/${pid}/fd`), GONE_OR_FOREIGN)) ?? []
  const targets = await Promise.all(
    numbers.map((fd) => unlessCode(readlink(`/proc/${pid}/fd/${fd}`), GONE_OR_FOREIGN)),
  )
  const leadingTo = (...names: string[]): string[] =>
    numbers.filter((_, index) => names.includes(targets[index] ?? ''))
  // In the sandbox, the terminal goes by the last name.
  const terminals = leadingTo(device, '/dev/tty', '/dev/console')
  if (terminals.includes('0')) {
    const call = await unlessCode(readFile(`/proc/${pid}/syscall`, 'utf8'), GONE_OR_FOREIGN)
    if (SELECTS_STDIN.test(call ?? '')) return true
  }
  for (const fd of leadingTo('anon_inode:[eventpoll]')) {
    const info = (await unlessCode(readFile(`/proc/${pid}/fdinfo/${fd}`, 'utf8'), GONE_OR_FOREIGN)) ?? ''
    for (const [, watched = '', mask = ''] of info.matchAll(/^tfd:\s*(\d+)\s+events:\s*(\w+)/gm)) {
      const events = parseInt(mask, 16)
      if (terminals.includes(watched) && events & EPOLL_READ && !(events & EPOLL_EDGE)) return true
    }
  }
  return false
}

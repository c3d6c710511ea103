import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { cpSync, rmSync, statfsSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { createInterface } from 'node:readline'
import type { Writable } from 'node:stream'
import { systemCode } from '../../src-main/errors'

const PRIVATE_MOUNTS = ['bwrap', '--unshare-user', '--dev-bind', '/', '/']
const FILLER = 'filler'

/** Put before a command, this shows it the folder on a read-only disk. */
export const withReadOnlyMount = (folder: string): string[] => [
  ...PRIVATE_MOUNTS,
  '--ro-bind',
  folder,
  folder,
]

/** Put before a command, this shows it the folder at another path, alone in the folder above that. */
export const withFolderAt = (folder: string, path: string): string[] => [
  ...PRIVATE_MOUNTS,
  '--tmpfs',
  dirname(path),
  '--bind',
  folder,
  path,
]

/** Put before a command, this holds root to a file's mode too. */
export const WITHOUT_PRIVILEGES = [...PRIVATE_MOUNTS, '--cap-drop', 'ALL']

/** Small disks in memory, each in place of a folder and with its content. Only commands that `enter` see them. */
export class SmallDisks {
  readonly enter: string[]
  private readonly holder: Writable
  private readonly pid: string
  private filling: NodeJS.Timeout | undefined

  private constructor(pid: string, holder: Writable) {
    this.pid = pid
    this.holder = holder
    this.enter = ['nsenter', '--target', pid, '--user', '--mount', '--preserve-credentials']
  }

  static async mount(folders: string[], bytes: number): Promise<SmallDisks> {
    const [bwrap = '', ...options] = PRIVATE_MOUNTS
    const mounts = folders.flatMap((folder) => ['--size', String(bytes), '--tmpfs', folder])
    const holder = spawn(bwrap, [...options, ...mounts, 'sh', '-c', 'echo $$; exec cat'], {
      stdio: ['pipe', 'pipe', 'inherit'],
    })
    const [pid] = await once(createInterface(holder.stdout), 'line')
    const disks = new SmallDisks(pid, holder.stdin)
    for (const folder of folders) cpSync(folder, disks.pathOf(folder), { recursive: true })
    return disks
  }

  /** Where the test finds what those commands see at this path. */
  pathOf(path: string): string {
    return `/proc/${this.pid}/root${path}`
  }

  /** Leaves at most this many bytes of the disk free. */
  fill(disk: string, room = 0): void {
    const { bavail, bsize, blocks } = statfsSync(this.pathOf(disk))
    if (blocks * bsize > 2 ** 28) throw new Error(`${disk} is not one of the small disks`)
    const filler = Buffer.alloc(Math.max(0, bavail * bsize - room))
    try {
      writeFileSync(this.pathOf(join(disk, FILLER)), filler, { flag: 'a' })
    } catch (error) {
      // Loom has written meanwhile, which leaves even less.
      if (systemCode(error) !== 'ENOSPC') throw error
    }
  }

  /** Also takes whatever room is freed, as a runaway program does. */
  keepFull(disk: string, room = 0): void {
    this.fill(disk, room)
    this.filling = setInterval(() => this.fill(disk, room), 1).unref()
  }

  free(disk: string): void {
    clearInterval(this.filling)
    rmSync(this.pathOf(join(disk, FILLER)), { force: true })
  }

  /** Takes the disks away. They also go when the test's process dies. */
  close(): void {
    clearInterval(this.filling)
    this.holder.end()
  }
}

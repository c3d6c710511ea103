import { createHash } from 'node:crypto'
import { access, constants, lstat, mkdir, mkdtemp, realpath } from 'node:fs/promises'
import { homedir } from 'node:os'
import { join } from 'node:path'

/** The sandbox's own folders. A command sees only its part of them. */
export interface Scratch {
  root: string
  /** For this command alone, and read-only to it. */
  folder: string
  /** The workspace's package caches, which its commands share. */
  cache: string
  cargo: string
}

export async function makeScratch(workspace: string): Promise<Scratch> {
  const root = join(await realpath(await parentFolder()), `loom-sandbox-${process.getuid?.()}`)
  await mkdir(root, { recursive: true, mode: 0o700 })
  const found = await lstat(root)
  if (!found.isDirectory() || found.uid !== process.getuid?.() || found.mode & 0o077)
    throw new Error(`${root} must be a folder that only you can open. Remove it`)

  const own = join(root, createHash('sha256').update(workspace).digest('hex').slice(0, 16))
  const [cache, cargo] = [join(own, 'cache'), join(own, 'cargo')]
  for (const path of [cache, cargo]) await mkdir(path, { recursive: true })
  return { root, cache, cargo, folder: await mkdtemp(join(root, 'command-')) }
}

/** On a disk, where /tmp may be in memory, and with a name short enough for a socket. */
async function parentFolder(): Promise<string> {
  const folder = process.platform === 'darwin' ? join(homedir(), 'Library', 'Caches') : '/var/tmp'
  return access(folder, constants.W_OK).then(
    () => folder,
    () => '/tmp',
  )
}

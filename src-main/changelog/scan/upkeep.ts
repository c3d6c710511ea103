import { lstatSync, readdirSync, rmSync, statSync } from 'node:fs'
import { join } from 'node:path'
import type { SnapshotUsage } from '@shared/snapshots'
import { Pacer } from '../../workspace/pacer'
import { isSound } from './copier'

const BLOCK_BYTES = 512
const COPY_NAME = /^[\da-f]{64}$/
const TEMPORARY_NAME = /^\.loom-\w+\.tmp$/

/** A first snapshot holds no lock, so a newer temporary file may be in use. */
const ABANDONED_AFTER_MS = 60 * 60 * 1000

interface Stored {
  path: string
  /** Undefined for a temporary file. */
  hash: string | undefined
  /** On the disk, where the smallest file takes a whole block. */
  size: number
  modified: number
}

async function* storedIn(folder: string): AsyncGenerator<Stored> {
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) return
  const pacer = new Pacer()
  for (const prefix of readdirSync(folder).filter((name) => /^[\da-f]{2}$/.test(name))) {
    for (const name of readdirSync(join(folder, prefix))) {
      const path = join(folder, prefix, name)
      const hash = COPY_NAME.test(prefix + name) ? prefix + name : undefined
      const stats = hash || TEMPORARY_NAME.test(name) ? lstatSync(path, { throwIfNoEntry: false }) : undefined
      if (stats) yield { path, hash, size: stats.blocks * BLOCK_BYTES || stats.size, modified: stats.mtimeMs }
      if (pacer.due) await pacer.rest()
    }
  }
}

export async function usageOf(folder: string): Promise<SnapshotUsage> {
  const usage = { folder, bytes: 0, copies: 0 }
  for await (const { hash, size } of storedIn(folder)) {
    usage.bytes += size
    if (hash) usage.copies++
  }
  return usage
}

export async function damagedAmong(folder: string, hashes: string[]): Promise<string[]> {
  const pacer = new Pacer()
  const damaged: string[] = []
  for (const hash of hashes) {
    if (!isSound(folder, hash)) damaged.push(hash)
    if (pacer.due) await pacer.rest()
  }
  return damaged
}

/** Gives the bytes freed. */
export async function removeGarbage(folder: string, needed: ReadonlySet<string>): Promise<number> {
  let freed = 0
  for await (const { path, hash, size, modified } of storedIn(folder)) {
    if (hash ? needed.has(hash) : Date.now() - modified < ABANDONED_AFTER_MS) continue
    rmSync(path, { force: true })
    freed += size
  }
  return freed
}

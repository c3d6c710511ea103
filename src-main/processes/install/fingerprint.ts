import { createHash } from 'node:crypto'
import { createReadStream } from 'node:fs'
import { readdir, readFile, readlink, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { z } from 'zod'
import type { PackageOrigin } from '@shared/processes'
import { parseJson } from '../../parse-json'
import { unlessCode } from '../../workspace/paths'
import { LITTER } from './entry'
import { ORIGIN_FILE } from './origin'

const Stamped = z.object({ fingerprint: z.string() })

/** Records where the package came from, and what it holds now. */
export async function stamp(folder: string, origin: PackageOrigin): Promise<void> {
  const record = { ...origin, fingerprint: await fingerprintOf(folder) }
  await writeFile(join(folder, ORIGIN_FILE), `${JSON.stringify(record, null, 2)}\n`)
}

/** Whether Loom installed it and nobody has changed it since, so that deleting it loses no work. */
export async function isAsInstalled(folder: string): Promise<boolean> {
  const text = await unlessCode(readFile(join(folder, ORIGIN_FILE), 'utf8'), [
    'ENOENT',
    'ENOTDIR',
    'EISDIR',
    'EACCES',
  ])
  const stamped = Stamped.safeParse(parseJson(text ?? '')).data
  return (
    stamped !== undefined && stamped.fingerprint === (await unlessCode(fingerprintOf(folder), ['EACCES']))
  )
}

async function fingerprintOf(folder: string, skipped = [ORIGIN_FILE, 'node_modules']): Promise<string> {
  const hash = createHash('sha256')
  const entries = await readdir(folder, { withFileTypes: true })
  for (const entry of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
    if (skipped.includes(entry.name) || LITTER.has(entry.name.toLowerCase())) continue
    const path = join(folder, entry.name)
    hash.update(`\0${entry.name}\0`)
    if (entry.isDirectory()) hash.update(await fingerprintOf(path, []))
    if (entry.isSymbolicLink()) hash.update(await readlink(path))
    if (entry.isFile()) for await (const chunk of createReadStream(path)) hash.update(chunk as Buffer)
  }
  return hash.digest('hex')
}

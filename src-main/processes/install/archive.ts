import { stat } from 'node:fs/promises'
import { LoomError, messageOf } from '../../errors'
import { type Entry, refusal, SOURCE_LIMITS, sourceTooLarge } from './entry'
import { headOf } from './folder'
import { listTar } from './tar'
import { listZip } from './zip'

/** By what the file holds, whatever its name says: browsers unpack and rename downloads. */
export async function listArchive(file: string, label: string, signal: AbortSignal): Promise<Entry[]> {
  if ((await stat(file)).size > SOURCE_LIMITS.bytes) throw sourceTooLarge()
  const head = await headOf(file, 512)
  const isGzip = head.startsWith('\x1f\x8b')
  const isZip = /^PK[\x03\x05\x07]/.test(head)
  if (!isGzip && !isZip && !head.startsWith('ustar', 257))
    throw refusal(
      `${label} is not a .yaml or .md file, and no .zip, .skill, .tar, .tar.gz or .tgz archive. Check what it holds.`,
    )
  const damaged = (error: unknown): never => {
    if (error instanceof LoomError || signal.aborted) throw error
    throw refusal(`${label} is damaged (${messageOf(error)}). Download or pack it again.`, error)
  }
  const entries = await (isZip ? listZip(file, signal) : listTar(file, isGzip, signal)).catch(damaged)
  return entries.map((entry) =>
    entry.kind === 'file' ? { ...entry, read: () => entry.read().catch(damaged) } : entry,
  )
}

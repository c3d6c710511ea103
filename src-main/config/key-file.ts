import { readFile } from 'node:fs/promises'
import { z } from 'zod'
import { LoomError, messageOf, systemCode, troubleWriting } from '../errors'
import { writeAtomic } from '../workspace/atomic-write'

const Owner = z.object({ name: z.string(), server: z.string() })

const KeyRecord = z.discriminatedUnion('storage', [
  Owner.extend({ storage: z.literal('file'), key: z.string() }),
  /** `home` made the keychain's entry. A copy of that home may read the entry, but not delete it. */
  Owner.extend({
    storage: z.literal('keychain'),
    account: z.string(),
    home: z.string(),
    /** The entries with the rest of a key that is too long for one. */
    more: z.array(z.string()).optional(),
  }),
])
export type KeyRecord = z.infer<typeof KeyRecord>

export async function readKeyFile(path: string): Promise<KeyRecord[]> {
  let text: string
  try {
    text = await readFile(path, 'utf8')
  } catch (error) {
    if (systemCode(error) === 'ENOENT') return []
    throw new LoomError('bad_config', `Cannot read ${path}: ${messageOf(error)}`, { cause: error })
  }
  try {
    return z.array(KeyRecord).parse(JSON.parse(text.trim() || '[]'))
  } catch {
    // The parser's own message would quote the file, keys included.
    throw new LoomError('bad_config', `${path} is damaged. Delete it, and save your keys again in Settings.`)
  }
}

export async function writeKeyFile(path: string, records: KeyRecord[]): Promise<void> {
  try {
    await writeAtomic(path, `${JSON.stringify(records, null, 2)}\n`, { mode: 0o600 })
  } catch (error) {
    throw new LoomError('storage', `Cannot save ${path}: ${troubleWriting(error) ?? messageOf(error)}`, {
      cause: error,
    })
  }
}

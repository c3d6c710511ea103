import { randomBytes } from 'node:crypto'
import { join } from 'node:path'
import type { KeyStorage } from '@shared/settings'
import { LoomError, messageOf } from '../errors'
import { underLock } from '../locks/under-lock'
import { oneAtATime } from '../one-at-a-time'
import { type KeyRecord, readKeyFile, writeKeyFile } from './key-file'
import { keychainAnswers, keychainEntry, keychainName } from './keychain'

/** Windows takes 2,560 bytes in an entry, two for each character. A sign-in's tokens are often longer. */
const ENTRY_TEXT = /.{1,1200}/g

/** The keys of models and MCP servers, by name. A key is given out only for the `server` that it was saved for. */
export interface Keys {
  /** Where the next key will go. */
  storage(): Promise<{ storage: KeyStorage; location: string }>
  get(name: string, server: string): Promise<string | undefined>
  /** Never touches the keychain. */
  where(name: string, server: string): Promise<KeyStorage | undefined>
  set(name: string, server: string, key: string): Promise<void>
  remove(name: string): Promise<void>
}

export function openKeys(home: string): Keys {
  return new StoredKeys(home, process.env.LOOM_KEY_STORAGE === 'file')
}

class StoredKeys implements Keys {
  private readonly home: string
  private readonly path: string
  private readonly fileOnly: boolean
  /** By account. Each save makes a new account, so this is never stale, and macOS asks at most once. */
  private readonly fetched = new Map<string, string>()
  private keychainRefused = false

  constructor(home: string, fileOnly: boolean) {
    this.home = home
    this.path = join(home, 'keys.json')
    this.fileOnly = fileOnly
  }

  async storage(): Promise<{ storage: KeyStorage; location: string }> {
    return !this.fileOnly && !this.keychainRefused && (await keychainAnswers())
      ? { storage: 'keychain', location: keychainName() }
      : { storage: 'file', location: this.path }
  }

  async get(name: string, server: string): Promise<string | undefined> {
    const record = await this.find(name, server)
    if (record?.storage !== 'keychain') return record?.key
    try {
      let key = ''
      for (const account of [record.account, ...(record.more ?? [])]) {
        const part = this.fetched.get(account) ?? (await (await keychainEntry(account)).getPassword())
        if (!part) return undefined
        this.fetched.set(account, part)
        key += part
      }
      return key
    } catch (error) {
      throw new LoomError(
        'auth',
        `Cannot read the key of "${name}" from ${keychainName()}: ${messageOf(error)}. Unlock it, or save the key again in Settings.`,
        { cause: error },
      )
    }
  }

  async where(name: string, server: string): Promise<KeyStorage | undefined> {
    return (await this.find(name, server))?.storage
  }

  async set(name: string, server: string, pasted: string): Promise<void> {
    const key = pasted.trim()
    if (!/^[\x20-\x7e]+$/.test(key)) {
      throw new LoomError('invalid_input', 'A key is one line of plain ASCII characters. Copy it again.')
    }
    await this.alone(async () => {
      const records = await readKeyFile(this.path)
      const record = await this.store(name, server, key)
      await writeKeyFile(this.path, [...records.filter((other) => other.name !== name), record])
      await this.release(records.find((other) => other.name === name))
    })
  }

  remove(name: string): Promise<void> {
    return this.alone(async () => {
      const records = await readKeyFile(this.path)
      const record = records.find((other) => other.name === name)
      if (!record) return
      await writeKeyFile(
        this.path,
        records.filter((other) => other !== record),
      )
      await this.release(record)
    })
  }

  /** Two Looms may each renew a token at once, and neither may write over the other's. */
  private alone(change: () => Promise<void>): Promise<void> {
    return oneAtATime(this.path, () => underLock({ home: this.home, kind: 'keys', subject: '' }, change))
  }

  private async find(name: string, server: string): Promise<KeyRecord | undefined> {
    const record = (await readKeyFile(this.path)).find((one) => one.name === name && one.server === server)
    return this.fileOnly && record?.storage === 'keychain' ? undefined : record
  }

  private async store(name: string, server: string, key: string): Promise<KeyRecord> {
    if (this.fileOnly) return { name, server, storage: 'file', key }
    const account = `${name} (${randomBytes(8).toString('hex')})`
    try {
      const [first = '', ...rest] = key.match(ENTRY_TEXT) ?? []
      await (await keychainEntry(account)).setPassword(first)
      const more = rest.map((part, index) => ({ part, account: `${account} ${index + 2}` }))
      for (const each of more) await (await keychainEntry(each.account)).setPassword(each.part)
      this.keychainRefused = false
      const record = { name, server, storage: 'keychain', account, home: this.home } as const
      return more.length > 0 ? { ...record, more: more.map((each) => each.account) } : record
    } catch {
      // `storage` and `where` now say "file", which is how the user learns of it.
      this.keychainRefused = true
      return { name, server, storage: 'file', key }
    }
  }

  /** Deletes the keychain's entry of a key that is no longer used. */
  private async release(record: KeyRecord | undefined): Promise<void> {
    if (record?.storage !== 'keychain' || record.home !== this.home || this.fileOnly) return
    try {
      for (const account of [record.account, ...(record.more ?? [])]) {
        this.fetched.delete(account)
        await (await keychainEntry(account)).deleteCredential()
      }
    } catch (error) {
      throw new LoomError(
        'storage',
        `The change is saved, but the old key is still in ${keychainName()}: ${messageOf(error)}. Delete "${record.account}" there.`,
        { cause: error },
      )
    }
  }
}

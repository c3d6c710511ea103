import { expect, test, vi } from 'vitest'
import { tempFolder } from '../testing/temp'
import { openKeys } from './keys'

const entries = new Map<string, string>()

// No keychain runs here. This one has the size limit of Windows.
vi.mock('./keychain', () => ({
  keychainEntry: async (account: string) => ({
    getPassword: async () => entries.get(account),
    deleteCredential: async () => entries.delete(account),
    async setPassword(password: string) {
      if (Buffer.byteLength(password, 'utf16le') > 2560) throw new Error('Too long')
      entries.set(account, password)
    },
  }),
}))
vi.stubEnv('LOOM_KEY_STORAGE', '')

test('a long key stays in the keychain beside one from an older Loom, and leaves nothing when removed', async () => {
  const old = { name: 'work', server: 's', storage: 'keychain', account: 'work (1)', home: 'elsewhere' }
  entries.set(old.account, 'sk-old')
  const home = tempFolder({ 'keys.json': JSON.stringify([old]) })
  const long = Array.from({ length: 1000 }, (_, index) => index).join()
  await openKeys(home).set('tokens', 's', long)

  const keys = openKeys(home)
  expect(await keys.where('tokens', 's')).toBe('keychain')
  expect([await keys.get('tokens', 's'), await keys.get('work', 's')]).toEqual([long, 'sk-old'])
  await keys.remove('tokens')
  expect([...entries.keys()]).toEqual([old.account])
})

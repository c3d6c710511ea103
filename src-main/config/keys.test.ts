import { readFileSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { beforeEach, expect, test, vi } from 'vitest'
import { tempFolder } from '../testing/temp'
import { openKeys } from './keys'

const SERVER = 'openai https://api.example.com'

beforeEach(() => {
  vi.stubEnv('LOOM_KEY_STORAGE', 'file')
  return () => vi.unstubAllEnvs()
})

test('a key is kept in a file that only the user can read, and is there at the next start', async () => {
  const home = tempFolder()
  await openKeys(home).set('work', SERVER, ' sk-1\n')
  const keys = openKeys(home)
  expect(await keys.get('work', SERVER)).toBe('sk-1')
  expect(await keys.where('work', SERVER)).toBe('file')
  expect(await keys.storage()).toEqual({ storage: 'file', location: join(home, 'keys.json') })
  expect(statSync(join(home, 'keys.json')).mode & 0o777).toBe(0o600)
})

test('a key is not given out for another server, model or home', async () => {
  const keys = openKeys(tempFolder())
  await keys.set('work', SERVER, 'sk-1')
  expect(await keys.get('work', 'openai https://other.example.com')).toBeUndefined()
  expect(await keys.where('work', 'openai https://other.example.com')).toBeUndefined()
  expect(await keys.get('constructor', SERVER)).toBeUndefined()
  expect(await openKeys(tempFolder()).get('work', SERVER)).toBeUndefined()
})

test('a replaced or removed key leaves no trace', async () => {
  const home = tempFolder()
  const keys = openKeys(home)
  await Promise.all([keys.set('a', SERVER, 'sk-old'), keys.set('b', SERVER, 'sk-removed')])
  await Promise.all([keys.set('a', 'elsewhere', 'sk-new'), keys.remove('b'), keys.remove('never saved')])
  expect(readFileSync(join(home, 'keys.json'), 'utf8').match(/sk-\w+/g)).toEqual(['sk-new'])
})

test.each(['', 'sk-1\nsk-2', 'sk-…abc'])('%j is refused as a key', async (key) => {
  await expect(openKeys(tempFolder()).set('work', SERVER, key)).rejects.toMatchObject({
    code: 'invalid_input',
  })
})

test('a damaged key file is named, and neither quoted nor overwritten', async () => {
  const home = tempFolder({ 'keys.json': '[{"key": sk-secret' })
  await expect(openKeys(home).set('work', SERVER, 'sk-1')).rejects.toThrow(
    /keys.json is damaged(?!.*sk-secret)/,
  )
  expect(readFileSync(join(home, 'keys.json'), 'utf8')).toBe('[{"key": sk-secret')
})

import { chmodSync, statSync, symlinkSync } from 'node:fs'
import { homedir } from 'node:os'
import { join, resolve } from 'node:path'
import { expect, test } from 'vitest'
import { tempFolder } from '../testing/temp'
import { prepareHome } from './home'
import { loomHome } from './home-path'

test.each([
  [undefined, join(homedir(), '.loom')],
  ['', join(homedir(), '.loom')],
  ['~/elsewhere', join(homedir(), 'elsewhere')],
  ['relative', resolve('relative')],
])('LOOM_HOME=%s gives an absolute home', (LOOM_HOME, expected) => {
  expect(loomHome({ LOOM_HOME })).toBe(expected)
})

test('a new home is private, and known by its real path', async () => {
  const folder = tempFolder()
  const link = join(tempFolder(), 'link')
  symlinkSync(folder, link)
  const home = await prepareHome(join(link, 'a', 'home'))
  expect(home).toBe(join(folder, 'a', 'home'))
  expect(statSync(home).mode & 0o777).toBe(0o700)
})

test.each([
  ['a home that others can read is closed', 0o755, 0o700],
  ['a shared temporary folder stays open', 0o1777, 0o1777],
])('%s', async (_name, before, after) => {
  const home = tempFolder()
  chmodSync(home, before)
  await prepareHome(home)
  expect(statSync(home).mode & 0o7777).toBe(after)
})

test('a file in place of the home is refused, with the way out', async () => {
  const home = join(tempFolder({ home: '' }), 'home')
  await expect(prepareHome(home)).rejects.toThrow(/not a folder. Set LOOM_HOME/)
})

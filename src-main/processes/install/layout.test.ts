import { mkdirSync, realpathSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import fc from 'fast-check'
import { expect, it } from 'vitest'
import { LoomError } from '../../errors'
import { tempFolder } from '../../testing/temp'
import type { Entry } from './entry'
import { layoutOf } from './layout'

const file = (path: string, bytes = 1): Entry => ({
  path,
  kind: 'file',
  bytes,
  executable: false,
  read: async () => Buffer.from(path),
})
const link = (path: string, target: string): Entry => ({ path, kind: 'link', target })
const doubling = Array.from({ length: 20 }, (_, n) => [
  link(`d${n}/a`, `../d${n + 1}`),
  link(`d${n}/b`, `../d${n + 1}`),
]).flat()

it.each<[string, Entry[], string]>([
  ['an absolute link', [link('a', '/etc/passwd')], 'leads outside'],
  ['a link to a drive', [link('a', 'C:\\x')], 'leads outside'],
  ['a link that climbs out', [link('d/a', '../../x')], 'leads outside'],
  ['a chain whose links each look harmless', [link('d/up', '..'), link('a', 'd/up/../x')], 'leads outside'],
  ['a file below a link', [link('a', 'd'), file('a/x')], 'leads outside'],
  ['a loop', [link('a', 'b'), link('b', 'a')], 'loop of links'],
  ['links that multiply', doubling, 'too large'],
  ['links that multiply bytes', [file('a', 30 << 20), link('b', 'a')], 'too large'],
  ['too many files', Array.from({ length: 5001 }, (_, n) => file(`f${n}`)), 'too large'],
  ['a device', [{ path: 'a', kind: 'special' }], 'is a device'],
  ['names that differ by case', [file('tools/a.js'), file('Tools/b.js')], 'case is ignored'],
  ['names that differ by their accents’ form', [file('\u00e9'), file('e\u0301')], 'are one name'],
  ['one name twice', [file('a'), file('a')], 'twice'],
  ['a control character', [file('a\x1b[2J')], '"a\\u001b[2J"'],
])('refuses %s', (_, entries, message) => expect(() => layoutOf(entries)).toThrow(message))

it('refuses on Windows alone what only Windows cannot hold', () => {
  for (const name of ['a:b', 'nul.txt', 'tools.']) {
    expect(() => layoutOf([file(name)], 'win32')).toThrow('Rename it')
    expect(layoutOf([file(name)], 'linux').files).toHaveLength(1)
  }
})

it('leaves out a link to nothing or to its own parent, and says so', () => {
  const { files, notes } = layoutOf([link('a', 'node_modules/x'), link('d/self', '.')])
  expect(files).toEqual([])
  expect(notes).toEqual([
    expect.stringContaining('nothing in the package'),
    expect.stringContaining('above itself'),
  ])
})

it('takes a link for what the system takes it, and never for a file outside', async () => {
  const target = fc
    .array(fc.constantFrom('..', '..', 'd', 'p', 'f', 'x', 'y'), { minLength: 1, maxLength: 3 })
    .map((names) => names.join('/'))
  const property = fc.asyncProperty(target, target, async (x, y) => {
    const root = join(tempFolder({ f: '', 'p/f': '', 'p/d/f': '' }), 'p')
    mkdirSync(join(root, 'd/d'))
    symlinkSync(x, join(root, 'x'))
    symlinkSync(y, join(root, 'd/y'))
    try {
      const { files } = layoutOf([
        file('f'),
        file('d/f'),
        { path: 'd/d', kind: 'folder' },
        link('x', x),
        link('d/y', y),
      ])
      for (const { path, read } of files)
        expect(realpathSync.native(join(root, path))).toBe(join(root, String(await read())))
    } catch (error) {
      if (!(error instanceof LoomError)) throw error
    }
  })
  await fc.assert(property, { seed: 7, numRuns: 100 })
})

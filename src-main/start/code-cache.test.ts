import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { tempFolder } from '../testing/temp'
import { CodeCache } from './code-cache'

function setUp() {
  const folder = tempFolder({ 'a.js': '', 'b.js': '' })
  const file = join(folder, 'cache/cli')
  /** Gives the script's value, and whether it had to be compiled. */
  function start(source: string, name = 'a.js') {
    const cache = new CodeCache(file)
    const outcome = [cache.compile(join(folder, name), source).runInThisContext(), cache.isBehind]
    cache.save()
    return outcome
  }
  return { folder, file, start }
}

test('code is compiled once, and again when it has changed, even to the same length', () => {
  const { start } = setUp()
  expect([start('1 + 1'), start('3 + 3', 'b.js'), start('1 + 1'), start('1 + 2')]).toEqual([
    [2, true],
    [6, true],
    [2, false],
    [3, true],
  ])
})

test('a cache that is cut short or has a wrong byte is made anew', () => {
  const { file, start } = setUp()
  start('6 * 7')
  const whole = readFileSync(file)
  const flipped = (at: number) => whole.with(at, whole[at]! ^ 1)
  const [inCode, inName] = [whole.length - 20, whole.indexOf('\x04code') + 1]
  for (const damaged of [whole.subarray(0, inCode), flipped(inCode), flipped(inName), '']) {
    writeFileSync(file, damaged)
    expect([start('6 * 7'), start('6 * 7')]).toEqual([
      [42, true],
      [42, false],
    ])
  }
})

test('it makes no home, and a place where it cannot write is no failure', () => {
  const { folder } = setUp()
  for (const file of ['no-home/cache/cli', 'a.js/cli']) {
    const cache = new CodeCache(join(folder, file))
    cache.compile(join(folder, 'a.js'), '1')
    cache.save()
    expect(existsSync(join(folder, file))).toBe(false)
  }
  expect(readdirSync(folder)).toEqual(['a.js', 'b.js'])
})

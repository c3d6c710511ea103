import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import { tempFolder } from '../testing/temp'
import { FrameLog } from './frame-log'

const FIRST = 1_767_225_600_000_001

function frameOf(n: number) {
  const text = `${n}: ${'é🙂 '.repeat(n === 150 ? 300_000 : (n * 37) % 2000)}`
  return { type: n % 3 === 0 ? 'text' : 'message', text, sessionId: n % 2 === 0 ? 'a' : 'b' }
}

test.each([
  ['from the disk', ''],
  ['where the disk takes none', 'missing'],
])('frames come back as they were %s, and also where one came before its turn', (_, below) => {
  const folder = tempFolder()
  for (const name of ['TMPDIR', 'TEMP']) vi.stubEnv(name, join(folder, below))
  const log = new FrameLog(FIRST)
  onTestFinished(() => {
    vi.unstubAllEnvs()
    log.clear()
  })
  for (let n = 0; n < 300; n += 2) for (const each of [n + 1, n]) log.add(FIRST + each, frameOf(each))
  const dropped = Array.from({ length: 101 }, () => log.dropOldest())
  expect(dropped.slice(-2)).toEqual(['b', 'a'])

  const kept = Array.from({ length: 199 }, (_, n) => frameOf(101 + n))
  const frameAt = log.reader()
  const read = kept.map((_, n) => ({
    ...frameAt(FIRST + 101 + n),
    sessionId: log.sessionOf(FIRST + 101 + n),
  }))
  expect(read).toEqual(kept)
  expect([log.size, log.characters]).toEqual([199, kept.map(({ text }) => text).join('').length])
  expect([frameAt(FIRST + 100), log.sessionOf(FIRST + 300)]).toEqual([undefined, undefined])
  expect(readdirSync(folder)).toEqual([])
})

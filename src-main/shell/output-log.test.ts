import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { tempFolder } from '../testing/temp'
import { OutputLog } from './output-log'

test('output is whole, or else a true start and end within the limit, cut between characters', async () => {
  const piece = fc
    .tuple(fc.constantFrom('a', 'é', '漢', '😀', 'line\n'), fc.nat(400))
    .map(([text, times]) => text.repeat(times))
  const property = fc.asyncProperty(fc.array(piece), async (pieces) => {
    const folder = tempFolder()
    const log = new OutputLog(folder)
    for (const text of pieces) log.append(text)
    const [whole, shown] = [pieces.join(''), await log.finish(2000)]
    const saved = readdirSync(folder).map((name) => readFileSync(join(folder, name), 'utf8'))
    const [start = '', end = ''] = shown.split(/\n\[….*…\]\n/)
    expect(Buffer.byteLength(shown)).toBeLessThanOrEqual(2000)
    expect(saved).toEqual(shown === whole ? [] : [whole])
    expect(whole.startsWith(start) && whole.endsWith(end)).toBe(true)
  })
  await fc.assert(property, { seed: 1, numRuns: 60 })
})

test('the log of a flood is bounded, and keeps the end', async () => {
  const folder = tempFolder()
  const log = new OutputLog(folder)
  for (let count = 0; count < 300; count++) log.append('flood\n'.repeat(10_000))
  log.append('the end\n')
  expect(await log.finish(2000)).toMatch(/The first 10 MB and the last 1 MB are in [^]*the end\n$/)
  const saved = readFileSync(join(folder, readdirSync(folder)[0] ?? ''))
  expect(saved.length).toBeLessThan(12 * 1024 * 1024)
  expect(saved.subarray(-8).toString()).toBe('the end\n')
})

test('where the log cannot be saved, the model still gets the start and the end', async () => {
  const log = new OutputLog(join(tempFolder({ file: '' }), 'file'))
  log.append(`first\n${'middle\n'.repeat(1000)}last\n`)
  expect(await log.finish(2000)).toMatch(/^first\n[^]*could not be saved[^]*last\n$/)
})

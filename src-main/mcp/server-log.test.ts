import fc from 'fast-check'
import { expect, test } from 'vitest'
import { HIDDEN_KEY } from '../known-keys'
import { ServerLog } from './server-log'
import { entryFor } from './testing/pool'

const env = {
  PASSWORD: 'swordfish',
  DATABASE: 'postgres://app:pw-93817@db/app',
  DATA: '/srv/notes/2024/data',
  MODE: 'fast',
}
const entry = entryFor({ command: 'notes', args: ['--key=k-5512345'], env }, { target: 'notes --key=${KEY}' })

test('the log has no secret and no escape, wherever the chunks of stderr end', () => {
  const text = `swordfish \x1b[1mpw-\x1b[0m93817 k-5512345\r\n${env.DATA} is ${env.MODE}\x1b]0;title\x07`
  fc.assert(
    fc.property(fc.array(fc.nat(text.length)), (cuts) => {
      const [log, ends] = [new ServerLog(entry), [...cuts.sort((a, b) => a - b), text.length]]
      ends.forEach((end, index) => log.stderr(text.slice(ends[index - 1] ?? 0, end)))
      expect(log.lines).toEqual([Array(3).fill(HIDDEN_KEY).join(' '), `${env.DATA} is fast`])
    }),
    { seed: 8 },
  )
})

test('the log keeps its last 500 lines, and the start of a long one', () => {
  const log = new ServerLog(entry)
  for (let line = 0; line < 3000; line++) log.stderr(`${line}\n`)
  log.note('x'.repeat(100_000))
  expect([log.lines.length, log.lines[0], log.lines.at(-1)?.length]).toEqual([500, '2501', 2001])
})

import { setImmediate as nextTurn } from 'node:timers/promises'
import { expect, test } from 'vitest'
import { Hang, unlessHung } from './hang-guard'

const backtrack = () => /^(a+)+$/.test(`${'a'.repeat(100)}!`)

test.each([
  ['a regular expression', backtrack],
  ['what follows a wait', () => nextTurn().then(backtrack)],
])('a hang in %s is ended, and later work runs', async (_, work) => {
  await expect(unlessHung(work, 50)).rejects.toBeInstanceOf(Hang)
  expect(await unlessHung(() => 'ran')).toBe('ran')
})

import fc from 'fast-check'
import { expect, test } from 'vitest'
import { afterSending, beforeWalk, type Box, isRecalling, unsentText, walk } from './recall'

const begin = (text: string): Box => beforeWalk({ text, recall: null }, ['new', 'old'])
const step = (box: Box, by: 1 | -1): Box => walk(box, by) ?? box

test('an edit of an earlier message is there again, and the draft comes back once that is sent', () => {
  const edited = { ...step(begin('draft'), 1), text: 'newer' }
  expect(unsentText(edited)).toBe('draft\nnewer')
  expect(step(edited, 1).text).toBe('old')
  expect(step(step(edited, 1), -1).text).toBe('newer')
  const sent = afterSending(edited)
  expect([sent.text, step(beforeWalk(sent, ['new']), 1).text]).toEqual(['draft', 'new'])
})

test('no walk loses the draft, or stores an earlier message as one', () => {
  fc.assert(
    fc.property(fc.string(), fc.array(fc.constantFrom(1 as const, -1 as const)), (draft, steps) => {
      let box = steps.reduce(step, begin(draft))
      expect(unsentText(box)).toBe(draft)
      while (isRecalling(box)) box = step(box, -1)
      expect(box.text).toBe(draft)
    }),
    { seed: 9 },
  )
})

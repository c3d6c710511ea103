import fc from 'fast-check'
import { expect, test } from 'vitest'
import { mentionOf } from '@shared/mentions'
import { mentionsIn } from './mentions'

test.each([
  ['See @a.md, (@b/c.ts) and @my\\ notes.txt.', ['a.md', 'b/c.ts', 'my notes.txt']],
  ['@"my notes.txt". 看 @报告.md。', ['my notes.txt', '报告.md']],
  ['Mail a@b.org, not `@a.md`\n```\n@b.md\n```', []],
])('%j mentions %j', (text, paths) => {
  expect(mentionsIn(text)).toEqual(paths)
})

test('any name is read back from its mention', () => {
  const letter = fc.constantFrom(...'aЯ日é1_ .,:)("\'`\\@/*-', '😀')
  fc.assert(
    fc.property(fc.string({ unit: letter, minLength: 1, maxLength: 12 }), (path) => {
      expect(mentionsIn(`Read ${mentionOf(path)} now`)).toEqual([path])
    }),
    { seed: 9, numRuns: 500 },
  )
})

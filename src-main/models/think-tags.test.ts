import fc from 'fast-check'
import { expect, test } from 'vitest'
import { Draft } from './draft'
import { ThinkTags } from './think-tags'

function read(pieces: string[], startsOpen: boolean, complete = true) {
  const draft = new Draft({ signal: new AbortController().signal, onEvent: () => undefined })
  const tags = new ThinkTags(draft, startsOpen)
  for (const piece of pieces) tags.push(piece)
  tags.finish(complete)
  const words = (type: 'thinking' | 'text') =>
    draft.parts.map((part) => (part.type === type ? part.text : '')).join('')
  return [words('thinking'), words('text')]
}

const FENCED = 'Like this:\n```\n</think>\n```'

test.each<[string, boolean, string, string]>([
  ['<think>\na < b\n</think>\n\n  indented', false, 'a < b', '  indented'],
  ['\n<think>\n\n</think>\n\nYes', false, '', 'Yes'],
  ['<think>a</think>Close it with </think>.', false, 'a', 'Close it with </think>.'],
  ['a\n</think>\n\nYes', false, 'a', 'Yes'],
  ['a.</think>Yes', true, 'a.', 'Yes'],
  ['</think>Yes', true, '', 'Yes'],
  ['No thinking today', true, '', 'No thinking today'],
  ['<think>never closed', false, 'never closed', ''],
  ['<thin air> and 1 <', false, '', '<thin air> and 1 <'],
  ['Use <think>a</think> tags', false, '', 'Use <think>a</think> tags'],
  ['It ends at `</think>`.', false, '', 'It ends at `</think>`.'],
  [FENCED, false, '', FENCED],
])(
  '%j (template opens the tag: %s) reads the same however it is split',
  (content, startsOpen, thinking, text) => {
    const cuts = fc.uniqueArray(fc.nat(content.length), { maxLength: content.length })
    const property = fc.property(cuts, (places) => {
      const ends = [...places.toSorted((a, b) => a - b), content.length]
      const pieces = ends.map((end, index) => content.slice(ends[index - 1] ?? 0, end))
      expect(read(pieces, startsOpen)).toEqual([thinking, text])
    })
    fc.assert(property, { seed: 7 })
  },
)

test('thinking that the token limit ended stays thinking', () => {
  expect(read(['Still pondering'], true, false)).toEqual(['Still pondering', ''])
})

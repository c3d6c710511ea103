import fc from 'fast-check'
import { expect, test } from 'vitest'
import { advance, NO_BLOCKS } from './blocks'

test.each([
  ['paragraphs are cut apart', 'a\n\nb\n\nc\n', ['a\n\n', 'b\n\n']],
  ['a line that is still arriving starts no block', 'a\n\nb', []],
  ['a blank line in code is no cut', '```js\na\n\nb\n```\n\nc\n', ['```js\na\n\nb\n```\n\n']],
  ['a shorter fence does not close a longer one', '````\n```\n\na\n', []],
  ['inline code is no fence', '```a``` b\n\nc\n', ['```a``` b\n\n']],
  ['a loose list stays whole', '1. a\n\n2. b\n\n   c\n\nd\n', ['1. a\n\n2. b\n\n   c\n\n']],
  ['a fence may open in a list item', '- ```\n  a\n  ```\n\nb\n', ['- ```\n  a\n  ```\n\n']],
  ['CRLF is cut alike', '```\r\na\r\n```\r\n\r\nb\r\n', ['```\r\na\r\n```\r\n\r\n']],
])('%s', (_, text, finished) => {
  expect(advance(NO_BLOCKS, text).finished).toEqual(finished)
})

test('a long list is cut between its items', () => {
  const item = `- ${'word '.repeat(120)}\n  - below it\n`
  expect(advance(NO_BLOCKS, item.repeat(5)).finished).toEqual([item.repeat(2), item.repeat(2)])
})

test('however a reply arrives, it gives the same blocks and loses no text', () => {
  const piece = fc.constantFrom('\n', '\n\n', '```', '~~~', '- ', '1. ', '  ', 'word', 'long'.repeat(200))
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 60, size: 'max' }), (pieces) => {
      let text = ''
      let blocks = NO_BLOCKS
      for (const next of pieces) blocks = advance(blocks, (text += next))
      expect(blocks).toEqual(advance(NO_BLOCKS, text))
      expect(blocks.finished.join('') + text.slice(blocks.offset)).toBe(text)
    }),
    { seed: 1 },
  )
})

import fc from 'fast-check'
import { expect, test } from 'vitest'
import { fillTemplate } from './template'

test.each([
  ['Fix $ARGUMENTS now', '"a b" c', 'Fix "a b" c now'],
  ['Fix $ARGUMENTS', '', 'Fix '],
  ['From $1 to $2', '"a b" c', 'From a b to c'],
  ['From $0 to $1', 'a b', 'From a to b'],
  ['$ARGUMENTS[1], $ARGUMENTS[0], $1', 'a b', 'b, a, b'],
  ['$1 then $2.', "don't C:\\temp", "don't then C:\\temp."],
  ['Review $1, priority $2', '7', 'Review 7, priority '],
  ['Review $1', '7 with care', 'Review 7\n\nARGUMENTS: 7 with care'],
  ['Review it', 'with care', 'Review it\n\nARGUMENTS: with care'],
  ['Review it', '', 'Review it'],
  ['$1 costs $5, $100 or $1.50, not \\$1', 'Wool', 'Wool costs $5, $100 or $1.50, not $1'],
  ["Run `awk '{print $0, $1}' $1`", 'a.txt', "Run `awk '{print $0, $1}' a.txt`"],
  ['```sh\necho "$1"\n```', '', '```sh\necho "$1"\n```'],
  ['$1 and $2', '$2 $&', '$2 and $&'],
])('%j with %j gives %j', (template, args, text) => {
  expect(fillTemplate(template, args)?.text).toBe(text)
})

test('commands and files are found in the template, with its arguments in them', () => {
  const template = 'See @$1, `@no` and !`git log $2`. Great!`no`\n```\n!`no`\n```\n```!\nls\npwd\n```'
  expect(fillTemplate(template, '"a b.txt" main')).toEqual({
    text: 'See @a b.txt, `@no` and [the output of command 1]. Great!`no`\n```\n!`no`\n```\n[the output of command 2]',
    paths: ['a b.txt'],
    commands: ['git log main', 'ls\npwd'],
  })
})

test('any arguments arrive as they were typed, and name no command or file', () => {
  const piece = fc.constantFrom(
    '$1',
    '$&',
    '$$',
    '$ARGUMENTS',
    '!`ls`',
    ' @a',
    '"',
    "'",
    '\\',
    '\n',
    ' ',
    'é',
    '`',
  )
  fc.assert(
    fc.property(fc.array(piece), (pieces) => {
      const args = pieces.join('')
      expect(fillTemplate('<$ARGUMENTS>', args)).toEqual({ text: `<${args}>`, paths: [], commands: [] })
    }),
    { seed: 1 },
  )
})

test('a result that would be too long is not made', () => {
  expect(fillTemplate('$ARGUMENTS '.repeat(9000), 'x'.repeat(900_000), 1_000_000)).toBeUndefined()
})

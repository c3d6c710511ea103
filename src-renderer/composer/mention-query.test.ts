import { expect, test } from 'vitest'
import { completeMention, mentionQueryAt } from './mention-query'

/** `|` is the caret. */
function complete(marked: string, path: string, goesOn = false): string | undefined {
  const text = marked.replace('|', '')
  const mention = mentionQueryAt(text, marked.indexOf('|'))
  if (!mention) return undefined
  const { start, end, text: word, back = 0 } = completeMention(text, mention, path, goesOn)
  const caret = word.length - back
  return `${text.slice(0, start)}${word.slice(0, caret)}|${word.slice(caret)}${text.slice(end)}`
}

test.each([
  ['Fix @ca| now', 'src/cart.js', 'Fix @src/cart.js |now'],
  ['Fix @ca|now', 'src/cart.js', 'Fix @src/cart.js |now'],
  ['Fix @src/ca|rt.js', 'src/cart.js', 'Fix @src/cart.js |'],
  ['请看@报|', '报告.md', '请看 @报告.md |'],
  ['@"my no|"', 'my notes/a.md', '@"my notes/a.md" |'],
  ['@"my notes/|"', 'b.md', '@b.md |'],
  ['@lib/@ty|', 'lib/@types/', '@lib/@types/ |'],
  ['Mail a@b|', 'b.md', undefined],
  ['@"my notes.md"|', 'b.md', undefined],
  ['@a.md and|', 'b.md', undefined],
])('%j with %j becomes %j', (marked, path, completed) => {
  expect(complete(marked, path)).toBe(completed)
})

test('the caret stays in a folder that is looked into', () => {
  expect(complete('@my|', 'my notes/', true)).toBe('@"my notes/|"')
  expect(mentionQueryAt('@"my notes/"', 11)?.query).toBe('my notes/')
})

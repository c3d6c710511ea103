import fc from 'fast-check'
import { expect, test } from 'vitest'
import { titleIn } from './title'

test.each([
  ['Fix the cart total', 'Fix the cart total'],
  ['"Fix the cart total."\r\n', 'Fix the cart total'],
  ['**Title:** “Fix the cart total”', 'Fix the cart total'],
  ['# Fix `cart.js`', 'Fix cart.js'],
  ['- *Fix the cart total*', 'Fix the cart total'],
  ['<think>It is about\na cart.</think>\n\nFix the cart total', 'Fix the cart total'],
  ['It is about a cart.\n</think>\nFix the cart total', 'Fix the cart total'],
  ['Sure! Here is a title:\n\n```text\nFix the cart total\n```', 'Fix the cart total'],
  ['<title>Fix the cart total</title>', 'Fix the cart total'],
  ['「カートの合計を修正」。', 'カートの合計を修正'],
  ['Fix \u202ethe\u0007 cart', 'Fix the cart'],
  ['"Cart" against "basket"', '"Cart" against "basket"'],
  ['Hello world in C#', 'Hello world in C#'],
  ['Explain __init__.py', 'Explain __init__.py'],
])('the title in %j is %j', (reply, title) => {
  expect(titleIn(reply)).toBe(title)
})

test.each([
  '',
  '"..."',
  'Title:',
  '<think>The user wants',
  "I'm sorry, I cannot see the cart.",
  'Sure, which cart?',
  'The user wants a fix',
  '1. Fix the cart\n2. Cart total',
  '{"title": "Fix the cart"}',
  'Fix the cart<|im_end|>',
  '[Fix](https://example.com)',
  'To fix the total of the cart, first open the file and then look at the sum',
])('%j is no title', (reply) => {
  expect(titleIn(reply)).toBeUndefined()
})

test('whatever a model writes, a title is one short line of visible text', () => {
  const piece = fc.oneof(
    fc.constantFrom('"', '*', '\n', '# ', '.', 'Title:', 'cart'),
    fc.string({ unit: 'binary' }),
  )
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 6 }), (pieces) => {
      expect(titleIn(pieces.join('')) ?? 'none').toMatch(/^(?! )[^\p{Cc}\u2028\u202e]{1,70}(?<! )$/u)
    }),
    { seed: 9, numRuns: 500 },
  )
})

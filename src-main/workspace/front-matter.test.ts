import fc from 'fast-check'
import { expect, it } from 'vitest'
import { stringify } from 'yaml'
import { readFrontMatter } from './front-matter'

it.each([
  ['a: Use when: asked', 'Use when: asked'],
  ['a: [file] [line]', '[file] [line]'],
  ['a: Fix bug #12 in C# # a comment', 'Fix bug #12 in C#'],
  ['a: "Say \\"hi\\"" # a comment', 'Say "hi"'],
  ['a: "Fast" is the word', '"Fast" is the word'],
  ['a: "Use for "quoted" words"', 'Use for "quoted" words'],
  ["a: 'it's odd'", "it's odd"],
  ['a: >-\n  One\n  b: two\n\nc: x', 'One b: two'],
  ['a: |\n\tOne\n\t# two', 'One\n# two'],
  ['a:\n  One\n  two', 'One two'],
  ['a: See\nhttps://example.com', 'See https://example.com'],
  ['# a comment\n  A : 1.10\n  b:\n    a: no', '1.10'],
])('reads %j', async (head, value) => {
  const read = await readFrontMatter(`\n--- \n${head}\n---\n\nBody\n---\nMore`)
  expect(read).toMatchObject({ fields: { a: value }, body: 'Body\n---\nMore' })
})

it.each(['Only a body', '---\nA rule, and no keys', '---\nBetween two rules\n---\nMore'])(
  'takes %j for a body alone',
  async (text) => {
    expect(await readFrontMatter(text)).toEqual({ fields: {}, body: text })
  },
)

it('says when the front matter does not end', async () => {
  expect((await readFrontMatter('---\nname: a\nBody')).problem).toContain('does not end')
})

it('reads any text that a YAML library writes', async () => {
  const pieces = ['word', ' ', ': ', ' # ', '"', "'", '\n', '---', '[', '|', 'é', 'a long run of plain words']
  const texts = fc.array(fc.constantFrom(...pieces), { maxLength: 12 }).map((each) => each.join('').trim())
  await fc.assert(
    fc.asyncProperty(texts, async (text) => {
      const { fields } = await readFrontMatter(`---\n${stringify({ a: text, b: 'end' })}---`)
      expect(fields).toEqual({ a: text, b: 'end' })
    }),
    { seed: 1, numRuns: 300 },
  )
})

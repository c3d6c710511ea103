import fc from 'fast-check'
import { expect, test } from 'vitest'
import { diffText, lineEdits } from './diff'

const numbered = (count: number, word = 'line') =>
  Array.from({ length: count }, (_, i) => `${word} ${i + 1}\n`)

test('changes far apart get hunks of their own, with context and line numbers', async () => {
  const before = numbered(20).join('').replaceAll('\n', '\r\n')
  const after = before.replace('line 2\r\n', 'two\r\nmore\r\n').replace('line 19\r\n', '')
  expect(await diffText(before, after)).toEqual({
    added: 2,
    removed: 2,
    truncated: false,
    hunks: [
      {
        old_start: 1,
        new_start: 1,
        lines: [' line 1', '-line 2', '+two', '+more', ' line 3', ' line 4', ' line 5'],
      },
      { old_start: 16, new_start: 17, lines: [' line 16', ' line 17', ' line 18', '-line 19', ' line 20'] },
    ],
  })
})

test('a total rewrite of a big file has whole counts and shows a little of both sides', async () => {
  const diff = await diffText(numbered(50_000).join(''), numbered(60_000, 'row').join(''))
  expect(diff).toMatchObject({ added: 60_000, removed: 50_000, truncated: true })
  const lines = diff.hunks.flatMap((hunk) => hunk.lines)
  expect(lines).toHaveLength(400)
  expect(lines).toEqual(expect.arrayContaining(['-line 1', '+row 1']))
})

test('edits at both ends of a big file stay apart', async () => {
  const before = numbered(100_000)
  expect(await lineEdits(before, before.with(1, 'a').with(99_998, 'b'))).toEqual([
    { start: 1, removed: 1, added: ['a'] },
    { start: 99_998, removed: 1, added: ['b'] },
  ])
})

test('a very long line is cut', async () => {
  const diff = await diffText('', 'x'.repeat(100_000))
  expect(diff.hunks[0]?.lines).toEqual([`+${'x'.repeat(500)}…`])
  expect(diff.truncated).toBe(true)
})

test('the edits and the hunks both lead from the old lines to the new', async () => {
  const lines = fc.array<string>(fc.constantFrom('a', 'b', 'c', 'd', ''), { maxLength: 30, size: 'max' })
  const property = fc.asyncProperty(lines, lines, async (before, after) => {
    const edited = [...before]
    for (const edit of (await lineEdits(before, after)).reverse()) {
      edited.splice(edit.start, edit.removed, ...edit.added)
    }
    expect(edited).toEqual(after)

    const text = (all: string[]) => all.map((line) => `${line}\n`).join('')
    const patched = [...before]
    for (const hunk of (await diffText(text(before), text(after))).hunks) {
      const side = (other: string) =>
        hunk.lines.filter((line) => line[0] !== other).map((line) => line.slice(1))
      expect(patched.splice(hunk.new_start - 1, side('+').length, ...side('-'))).toEqual(side('+'))
    }
    expect(patched).toEqual(after)
  })
  await fc.assert(property, { seed: 1, numRuns: 200 })
})

test('every third line of a big file changed has true counts', async () => {
  const before = numbered(20_000)
  const after = before.map((line, index) => (index % 3 === 0 ? `new ${line}` : line))
  const diff = await diffText(before.join(''), after.join(''))
  expect([diff.added, diff.removed, diff.approximate]).toEqual([6667, 6667, undefined])
})

test('counts that are only upper bounds say so', async () => {
  const diff = await diffText('a\nsame\n'.repeat(5000), 'b\nsame\n'.repeat(5000))
  expect(diff).toMatchObject({ added: 9999, removed: 9999, approximate: true })
})

test('edits of a heavily changed file, with moved and repeated lines, lead to the new lines', async () => {
  const line = fc.oneof(fc.constantFrom('', '}'), fc.nat(40).map(String))
  const block = fc.array(line, { maxLength: 12 })
  const blocks = fc.array(fc.tuple(block, block), { minLength: 150, maxLength: 150 })
  const property = fc.asyncProperty(blocks, async (pairs) => {
    const before = pairs.flatMap(([old], index) => [`head ${index}`, ...old])
    const after = pairs.flatMap(([, fresh], index) => [`head ${index % 7 ? index : 149 - index}`, ...fresh])
    const edited = [...before]
    let next = Infinity
    for (const { start, removed, added } of (await lineEdits(before, after)).reverse()) {
      expect(start + removed).toBeLessThan(next)
      next = start
      edited.splice(start, removed, ...added)
    }
    expect(edited).toEqual(after)
  })
  await fc.assert(property, { seed: 1, numRuns: 4 })
})

import fc from 'fast-check'
import { expect, test } from 'vitest'
import { mergeBytes, mergeText } from './merge'

test.each([
  ['edits far apart', 'a\nb\nc\n', 'A\nb\nc\n', 'a\nb\nC\n', 'A\nb\nC\n', false],
  ['edits to neighbouring lines', 'a\nb\n', 'A\nb\n', 'a\nB\n', 'A\nB\n', false],
  ['the same edit on both sides', 'a\nb\nc\n', 'A\nb\nC\n', 'A\nb\nc\n', 'A\nb\nC\n', false],
  ['a line added before an edited one', 'a\n', 'new\na\n', 'A\n', 'new\nA\n', false],
  ['lines added after a last line that loses its ending', 'a\r\n', 'a\r\nb\r\n', 'a', 'a\r\nb\r\n', false],
  ['the same line edited', 'a\nb\nc\n', 'mine\nb\nC\n', 'theirs\nb\nc\n', 'theirs\nb\nC\n', true],
  ['a line added inside a removed block', 'a\nb\nc\n', 'a\nnew\nb\nc\n', 'c\n', 'c\n', true],
  ['different lines added at one place', 'a\n', 'a\nmine\n', 'a\ntheirs\n', 'a\ntheirs\n', true],
])('%s', async (_, base, mine, theirs, value, conflict) => {
  expect(await mergeText(base, mine, theirs)).toEqual({ value, conflict })
})

test('bytes of a legacy code page stay as they are, and binaries are not merged', async () => {
  const bytes = (text: string) => Buffer.from(text, 'latin1')
  const merged = await mergeBytes(bytes('caf\xe9\nb\n'), bytes('caf\xe9\n\xfc\n'), bytes('th\xe9\nb\n'))
  expect(merged?.value).toEqual(bytes('th\xe9\n\xfc\n'))
  expect(await mergeBytes(bytes('\0\x01\x02'), bytes('\0\x01\x03'), bytes('\0\x01\x04'))).toBeUndefined()
})

test('edits to different lines always both survive', async () => {
  const owners = fc.array(fc.constantFrom('nobody', 'mine', 'theirs'), { maxLength: 30 })
  await fc.assert(
    fc.asyncProperty(owners, async (lines) => {
      const text = (...sides: string[]) =>
        lines.map((owner, at) => `${sides.includes(owner) ? owner : 'line'} ${at}\n`).join('')
      const merged = await mergeText(text(), text('mine'), text('theirs'))
      expect(merged).toEqual({ value: text('mine', 'theirs'), conflict: false })
    }),
    { seed: 1 },
  )
})

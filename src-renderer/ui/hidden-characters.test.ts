import { expect, test } from 'vitest'
import { reveal, spellPath } from './hidden-characters'

test.each([
  ['echo "é 日本 🙂"\n\tls', 'echo "é 日本 🙂"\n\tls'],
  ['a\u202eb', 'a[U+202E]b'],
  ['a\u200b\u00a0b', 'a[U+200B][U+00A0]b'],
  ['ls\r\u001b[2K', 'ls[U+000D][U+001B][2K'],
  ['\u{e0041}\u3164', '[U+E0041][U+3164]'],
])('%j is shown as %j', (text, shown) => {
  const pieces = reveal(text).map((piece) => (piece.hidden ? `[${piece.text}]` : piece.text))
  expect(pieces.join('')).toBe(shown)
})

test.each([
  ['my notes/é 日本.md', 'my notes/é 日本.md'],
  ['a\nb\t.txt', 'a[U+000A]b[U+0009].txt'],
  [' a / b ', '[U+0020]a[U+0020]/[U+0020]b[U+0020]'],
  ['gpj.\u202eexe', 'gpj.[U+202E]exe'],
])('the path %j is shown as %j', (path, shown) => {
  expect(spellPath(path)).toBe(shown)
})

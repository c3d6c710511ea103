import fc from 'fast-check'
import { expect, test } from 'vitest'
import { TerminalText } from './terminal-text'

function render(...chunks: string[]) {
  const text = new TerminalText({ eager: false })
  return chunks.map((chunk) => text.write(chunk)).join('') + text.partial
}

test.each([
  ['plain lines', 'a\r\n\r\n\tb\r\n', 'a\n\n\tb\n'],
  ['a file with CRLF', 'a\r\r\nb\r\r\n', 'a\nb\n'],
  ['colours', '\x1b[1;31mred\x1b[0m \x1b[38:5:9mtoo\x1b(B\x1b[m', 'red too'],
  ['a progress bar', 'Loading 10%\rLoading 99%\rDone\r\n', 'Done\n'],
  ['a bar that ends on a return', '50%\r100%\r', '100%'],
  ['a spinner', 'wait |\b/\b-\bok', 'wait ok'],
  ['an erased line', 'old text\x1b[2K\x1b[1Gnew', 'new'],
  ['an erased end', 'step 1 of 9\x1b[6D\x1b[K2', 'step 2'],
  ["a test runner's summary", 'a\r\n0 of 2\r\n0 s\r\n\x1b[K\x1b[1A\x1b[K\x1b[1A\x1b[Kb\r\n', 'a\nb\n'],
  ['one of several bars', 'a 1%\r\nb 1%\r\n\x1b[2Aa done\r\x1b[2Bend', 'a done\nb 1%\nend'],
  ['a colour that is cut off', 'a\x1b[31\x1b[0m', 'a'],
  ['a title and a link', '\x1b]0;title\x07\x1b]8;;http://x\x1b\\name\x1b]8;;\x1b\\', 'name'],
  ['a title that never ends', '\x1b]0;title\r\nnext', '\nnext'],
  ['bells and zero bytes', 'a\x07\0b', 'ab'],
  ['a backspace into an emoji', 'a😀\bb', 'ab'],
  ["Windows' cursor moves", '\x1b[2J\x1b[Ha\x1b[3Cb\x1b[3;1Hc', 'a   b\nc'],
])('%s read as on a screen', (_name, stream, expected) => {
  expect(render(stream)).toBe(expected)
})

test('a live view gets lines at once, and sees redrawn lines change in place', () => {
  const text = new TerminalText({ eager: true })
  expect(text.write('start\r\n1 of 3\r\n')).toBe('start\n1 of 3\n')
  expect(text.write('\x1b[A2 of 3\r\n\x1b[A3 of 3\r\n')).toBe('')
  expect(text.partial).toBe('3 of 3\n')
})

test('a line without end is passed on whole, and is not held in memory', () => {
  const text = new TerminalText({ eager: false })
  const piece = 'é😀x'.repeat(1001)
  const finished = Array.from({ length: 50 }, () => text.write(piece)).join('')
  expect(text.partial.length).toBeLessThan(20_000)
  expect(finished + text.partial).toBe(piece.repeat(50))
})

test('the text is the same wherever the stream is split, and holds no control character', () => {
  const parts = [
    'ab',
    'é',
    '😀',
    '\r',
    '\n',
    '\r\n',
    '\b',
    '\x1b',
    '[',
    ']',
    '\x07',
    '\x1b[K',
    '\x1b[A',
    '\x1b[31m',
    '\x1b]0;t\x1b\\',
    '2',
    'D',
  ]
  const property = fc.property(fc.array(fc.constantFrom(...parts), { size: 'medium' }), (pieces) => {
    const stream = pieces.join('')
    expect(render(...stream)).toBe(render(stream))
    expect(render(stream)).not.toMatch(/[\0-\x08\x0b-\x1f]|\p{Surrogate}/u)
  })
  fc.assert(property, { seed: 1, numRuns: 500 })
})

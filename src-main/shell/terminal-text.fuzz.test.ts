import fc from 'fast-check'
import { expect, test } from 'vitest'
import { oneLine, printable, revealed } from '../cli/terminal-text'
import { CHUNK_SIZES, chunked, damaged, fuzz, type Pump, pumped, pumps, scaled } from '../testing/fuzz'
import { unlessHung } from '../testing/hang-guard'
import { cleanOutput } from '../tools/foreign-call'
import { TerminalText } from './terminal-text'
import { Scrollback } from './terminals/scrollback'

const SAMPLES = [
  '\x1b[1;31mred\x1b[0m 😀\r\n10%\r99%\b\b\x1b[K\r\n\x1b[2Adone\x1b[3;1H',
  '\x1b]0;title\x07\x1b]8;;http://a\x1b\\link\x1b]8;;\x1b\\\x1b[?1049h\x1bPq#0\x1b\\\x1b(B\x1bc',
]
const TOKENS = [
  ...'\x1b\x07\b\r\n\x7f\x90\x9b\x9c\x9d[];?\\ 9aABCDGHJKm',
  '\x1b[',
  '\x1b]',
  '\x1b[500C',
  '\x1b[A',
]
const CONTROL = /[^\P{Cc}\n\t]/u

function render(chunks: string[]): string {
  const text = new TerminalText({ eager: false })
  return chunks.map((chunk) => text.write(chunk)).join('') + text.partial
}

function expectNoControls(stream: string, sizes: number[]): string {
  const chunks = chunked(stream, sizes)
  const rendered = render(chunks)
  const texts = [rendered, ...[cleanOutput, printable, revealed, oneLine].map((clean) => clean(stream))]
  expect(texts.map((text) => CONTROL.exec(text)?.[0]).filter(Boolean)).toEqual([])

  // The window's terminal is a real one, so it gets the stream's end as it is.
  const scrollback = new Scrollback(Math.ceil(stream.length / 4))
  for (const chunk of chunks) scrollback.append(chunk)
  const { from, data } = scrollback.read(0, Infinity)
  expect(data === stream.slice(from)).toBe(true)
  return rendered
}

test('no control character survives, and the text is the same for any chunks', () =>
  fuzz(fc.tuple(damaged(SAMPLES, TOKENS), CHUNK_SIZES), [200, 30_000], ([stream, sizes]) => {
    const narrow = sizes.map((size) => Math.ceil(size / 8))
    expect(expectNoControls(stream, narrow)).toBe(render([stream]))
  }))

test('sequences that repeat neither crash nor hang', () =>
  fuzz(fc.tuple(pumps(SAMPLES, TOKENS), fc.constantFrom(1000, 1e6)), [2, 150], ([pump, size]) =>
    expectNoControls(pumped(pump, scaled(200_000)), [size]),
  ))

test.each<[string, Pump, string]>([
  ['a picture that is longer than a chunk', ['a\x1b]1337;File=:', 'QUJD', '\x07b'], 'ab'],
  ['parameters without end', ['a\x1b[', '1;', 'mb'], 'ab'],
  ['controls of eight bits', ['a', '\x9b\x9d\x85', 'b'], 'ab'],
  ['spaces without end', ['', ' ', '\rb'], 'b'],
])('%s leaves only the words', async (_, pump, words) => {
  expect((await unlessHung(() => expectNoControls(pumped(pump, 200_000), [5000]))).trim()).toBe(words)
})

import fc from 'fast-check'
import { expect, test } from 'vitest'
import { LoomError } from '../../errors'
import { damaged, fuzz, jumbled, type Pump, pumped, pumps, scaled } from '../../testing/fuzz'
import { unlessHung } from '../../testing/hang-guard'
import { toLf } from '../../workspace/lines'
import { type Edit, type Replacement, replaceIn } from './replace'

const SAMPLES = [
  'function a() {\n\tif (b) {\n\t\treturn "é😀"\n\t}\n}\n',
  'def a():\r\n    b = 1  \r\n\r\n    return b\n# end\rc',
]
const TOKENS = ['a', 'b', 'return', ' ', '  ', '\t', '\n', '\r\n', '}', 'é', '\u0301\u0323']

function attempt(file: string, edit: Edit): Promise<Replacement> {
  return replaceIn(file, edit).catch((error: unknown) => {
    if (error instanceof LoomError) return { problem: error.message }
    throw error
  })
}

const withoutBlanks = (text: string) => text.replace(/\s/g, '')

test('an edit changes only what it matched, also where the white space differs', async () => {
  const piece = damaged(SAMPLES, TOKENS)
  const blank = fc.constantFrom('$&', '$&', ' ', '\t', '$&$&')
  const kinds = new Set<string>()
  await fuzz(
    fc.tuple(piece, piece, piece, piece, blank),
    [100, 20_000],
    async ([head, middle, tail, fresh, other]) => {
      // The marks are in no generated text, so only this place can match.
      const [before, found, after] = [`${head}.`, `«${middle}»`, `.${tail}`]
      const old_string = found.replace(/[ \t]+/g, other)
      const result = await attempt(before + found + after, { old_string, new_string: `«${fresh}»` })
      if ('problem' in result) throw new Error(result.problem)
      kinds.add(result.note ? 'loose' : 'exact')
      expect([result.text.slice(0, before.length), result.text.slice(-after.length)]).toEqual([before, after])
      const same = result.note ? withoutBlanks : toLf
      expect(same(result.text.slice(before.length, -after.length))).toBe(same(`«${fresh}»`))
    },
  )
  expect(kinds.size).toBe(2)
})

test.each([
  ['a\r\nb\rc\nd', 'a\nb\nc\nd', 'a\n\n\nd', 'a\n\n\nd'],
  ['a\rb\nc', 'b', '', 'a\n\nc'],
])(
  'in %j, a lone CR and the LF of an empty line stay two line breaks',
  async (file, old_string, new_string, lines) => {
    const result = await attempt(file, { old_string, new_string })
    expect('text' in result && toLf(result.text)).toBe(lines)
  },
)

test('replace_all replaces what a plain search finds, and a single edit is refused where two overlap', () => {
  const letters = (minLength: number, maxLength: number) =>
    fc.string({ unit: fc.constantFrom('a', 'a', 'b', 'a'.repeat(20)), minLength, maxLength, size: 'max' })
  return fuzz(fc.tuple(letters(0, 40), letters(1, 5)), [100, 20_000], async ([file, old_string]) => {
    const all = await attempt(file, { old_string, new_string: '-', replace_all: true })
    expect('text' in all ? all.text : file).toBe(file.replaceAll(old_string, '-'))
    const isUnique = file.includes(old_string) && file.indexOf(old_string) === file.lastIndexOf(old_string)
    expect('text' in (await attempt(file, { old_string, new_string: '-' }))).toBe(isUnique)
  })
})

test('files and edits that repeat neither crash nor hang', () => {
  const long = pumps(SAMPLES, TOKENS)
  const edits = fc.tuple(
    long,
    fc.option(long, { freq: 2 }),
    fc.constantFrom(50, 50_000),
    jumbled(TOKENS, 3),
    fc.boolean(),
  )
  return fuzz(edits, [1, 60], ([file, other, length, more, replace_all]) => {
    const old_string = pumped(other ?? file, length + 200)
    return attempt(pumped(file, scaled(300_000)), { old_string, new_string: more + old_string, replace_all })
  })
})

const text = (length: number, ...pump: Pump) => pumped(pump, length)

test.each<[string, string, string, string, string]>([
  ['a match at every place', text(6e5, '', 'a'), text(3e5, '', 'a'), '', 'matches'],
  ['a near miss at every place', text(6e5, '', 'a'), text(3e5, '', 'a', 'b', 'a'), '', 'not found'],
  ['accents without end', 'a', text(3e5, 'a', '\u0301', '', '\u0323'), '', 'not found'],
  [
    'many lines to indent',
    text(scaled(1e5), '', '\ta\n'),
    text(scaled(1e5), '', ' a\n'),
    text(scaled(1e5), '', ' b\n'),
    'white space',
  ],
  ['indentation that multiplies', text(1e5, 'a\n', ' ', 'b'), 'a\n  b', text(1e5, 'a\n', ' ', 'c'), 'limit'],
])('an edit with %s gets its answer', async (_, file, old_string, new_string, words) => {
  const result = await unlessHung(() => attempt(file, { old_string, new_string }))
  expect('problem' in result ? result.problem : result.note).toContain(words)
})

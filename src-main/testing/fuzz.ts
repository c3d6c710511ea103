import fc from 'fast-check'
import { Hang, unlessHung } from './hang-guard'
import { IS_LONG, seeded } from './seeded'

/** Names that every object has, halves of characters, controls, and letters that change length with their case. */
const ODD = [
  ...[
    '__proto__',
    'constructor',
    'toString',
    '\ud83d',
    '\ude00',
    '😀',
    'e\u0301',
    'İ',
    'ß',
    '\ufeff',
    '\u202e',
  ],
  ...[
    '\0',
    '\x1b',
    '\x9b',
    '\r',
    '\n',
    '\r\n',
    '\t',
    ' ',
    '\u00a0',
    '\u2028',
    '\ufdd0',
    '\\',
    '$&',
    '-1',
    '1e999',
  ],
]
const ODD_VALUES: unknown[] = [
  null,
  true,
  0,
  -1,
  0.5,
  2 ** 53,
  1e308,
  '',
  [],
  {},
  [null],
  { toString: 1 },
  ...ODD,
]

/** Tries seeded inputs, and fails with the smallest that throws, or with the first that hangs. */
export async function fuzz<Input>(
  inputs: fc.Arbitrary<Input>,
  [quick, long]: [quick: number, long: number],
  check: (input: Input) => unknown,
): Promise<void> {
  let hasHung = false
  const property = fc.asyncProperty(inputs, async (input) => {
    // Each step towards a smaller input would hang again.
    if (hasHung) return
    await unlessHung(() => check(input)).catch((error: unknown) => {
      hasHung = error instanceof Hang
      throw error
    })
  })
  await fc.assert(property, seeded(quick, long))
}

function tokenOf(tokens: readonly string[]): fc.Arbitrary<string> {
  return fc.oneof(
    { arbitrary: fc.constantFrom(...tokens), weight: 6 },
    { arbitrary: fc.constantFrom(...ODD), weight: 1 },
  )
}

/** A parser's own tokens, in any order. */
export function jumbled(tokens: readonly string[], maxLength = 20, minLength = 0): fc.Arbitrary<string> {
  return fc.array(tokenOf(tokens), { minLength, maxLength, size: 'max' }).map((some) => some.join(''))
}

const PLACE = fc.noBias(fc.nat(100_000))
const CHANGES = ['cut', 'drop', 'repeat', 'move', 'insert', 'insert', 'replace'] as const

/** The list, with stretches of it cut off, dropped, repeated, moved, or spliced with other items. */
export function disordered<Item>(items: Item[], others: fc.Arbitrary<Item[]>): fc.Arbitrary<Item[]> {
  const change = fc.tuple(fc.constantFrom(...CHANGES), PLACE, fc.nat(12), PLACE, others)
  return fc.array(change, { maxLength: 3 }).map((changes) =>
    changes.reduce((list, [kind, place, length, target, other]) => {
      const at = place % (list.length + 1)
      const [stretch, rest] = [list.slice(at, at + length), list.toSpliced(at, length)]
      if (kind === 'cut') return list.slice(0, at)
      if (kind === 'drop') return rest
      if (kind === 'repeat') return list.toSpliced(at, 0, ...stretch)
      if (kind === 'move') return rest.toSpliced(target % (rest.length + 1), 0, ...stretch)
      return (kind === 'insert' ? list : rest).toSpliced(at, 0, ...other)
    }, items),
  )
}

/** A valid sample that is damaged, or tokens alone. */
export function damaged(samples: readonly string[], tokens: readonly string[]): fc.Arbitrary<string> {
  const others = jumbled(tokens, 2, 1).map((text) => [text])
  const mutated = fc.constantFrom(...samples).chain((sample) => disordered(sample.split(''), others))
  return fc.oneof({ arbitrary: mutated.map((units) => units.join('')), weight: 2 }, jumbled(tokens))
}

/** JSON in which a few values, at any depth, have another type, another key, or are gone. */
export function mistyped<Value>(value: Value): fc.Arbitrary<unknown> {
  const change = fc.tuple(
    PLACE,
    fc.constantFrom(...ODD_VALUES, undefined),
    fc.option(fc.constantFrom(...ODD)),
  )
  return fc.array(change, { maxLength: 4 }).map((changes) => {
    const copy = structuredClone(value)
    const fields = fieldsIn(copy)
    for (const [place, odd, oddKey] of changes) {
      const [holder, key] = fields[place % fields.length] ?? [{}, '']
      const name = oddKey !== null && place % 5 === 0 ? oddKey : key
      Object.defineProperty(holder, name, { value: odd, enumerable: true, configurable: true })
    }
    return JSON.parse(JSON.stringify(copy)) as unknown
  })
}

function fieldsIn(value: unknown): [holder: object, key: string][] {
  if (typeof value !== 'object' || value === null) return []
  return Object.entries(value).flatMap(([key, inner]) => [[value, key], ...fieldsIn(inner)])
}

/** A short name for a long text. `unit` is repeated, and `closing` as often, which nests them. A `№` in it counts up. */
export type Pump = [before: string, unit: string, after?: string, closing?: string, end?: string]

/** The long form's length, at which quadratic work is a hang. The quick form only tries the same shape. */
export function scaled(length: number): number {
  return IS_LONG ? length : length / 20
}

export function pumped([before, unit, after = '', closing = '', end = '']: Pump, length: number): string {
  const each = (unit.replaceAll('№', '0000') + closing).length
  const times = Math.max(1, Math.floor((length - (before + after + end).length) / each))
  const numbered = (_: unknown, count: number): string =>
    unit.replaceAll('№', count.toString(36).padStart(4, '0'))
  const units = unit.includes('№') ? Array.from({ length: times }, numbered).join('') : unit.repeat(times)
  return before + units + after + closing.repeat(times) + end
}

/** Tokens that repeat or nest, and stretches of a valid sample that repeat in their place. */
export function pumps(samples: readonly string[], tokens: readonly string[]): fc.Arbitrary<Pump> {
  const [few, unit] = [jumbled(tokens, 2), jumbled([...tokens, 'a№'], 3, 1)]
  const inSample = fc
    .tuple(fc.constantFrom(...samples), PLACE, fc.integer({ min: 1, max: 40 }), fc.option(unit, { freq: 2 }))
    .map(([sample, place, length, own]): Pump => {
      const at = place % sample.length
      const stretch = sample.slice(at, at + length)
      return [
        sample.slice(0, at),
        own ?? (place % 2 ? stretch : stretch.replace(/[a-z]\b/, '$&№')),
        sample.slice(at),
      ]
    })
  return fc.noShrink(fc.oneof(fc.tuple(few, unit, few), fc.tuple(few, unit, few, unit), inSample, inSample))
}

export const CHUNK_SIZES = fc.array(fc.integer({ min: 1, max: 40 }), { minLength: 1, maxLength: 5 })

/** The sizes take turns. */
export function chunked<Whole extends { length: number; slice(from: number, to: number): Whole }>(
  whole: Whole,
  sizes: readonly number[],
): Whole[] {
  const chunks: Whole[] = []
  for (let at = 0; at < whole.length;) {
    const end = at + (sizes[chunks.length % sizes.length] ?? 1)
    chunks.push(whole.slice(at, end))
    at = end
  }
  return chunks
}

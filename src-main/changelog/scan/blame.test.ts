import { expect, test } from 'vitest'
import type { Reach } from '../reach'
import { blamer } from './blame'

const script = (more: Partial<Reach> = {}): Reach => ({
  writes: [],
  makes: [],
  mentions: [],
  isWhole: false,
  ...more,
})
const known = (more: Partial<Reach> = {}): Reach => script({ ...more, isWhole: true })

test.for<[string, Reach | undefined, Reach | undefined, string, string]>([
  ['two scripts', script(), script(), 'ab', 'ab'],
  ['commands of another process', undefined, undefined, 'ab', 'ab'],
  ['a script, and a command that writes elsewhere', known({ writes: ['y'] }), script(), 'b', 'b'],
  ['a script, and a command that writes it', script(), known({ writes: ['out/x'] }), 'ab', 'b'],
  [
    'a writer, and a script that mentions it',
    script({ mentions: ['out/x'] }),
    script({ writes: ['out'] }),
    'ab',
    'b',
  ],
  ['scripts, of which one mentions it', script({ mentions: ['out/x'] }), script(), 'ab', 'a'],
  ['two writers', known({ writes: ['out/x'] }), known({ writes: ['out/x'] }), 'ab', 'ab'],
  ['scripts, of which one makes its folder', script({ makes: ['out'] }), script(), 'ab', 'ab'],
  ['a script, and a copy into the workspace', known({ writes: ['.'] }), script(), 'ab', 'ab'],
  ['commands that both write elsewhere', known(), known(), 'ab', 'ab'],
])('whose change out/x is, beside %s', ([, a, b, possible, likely]) => {
  const blame = blamer([
    { name: 'a', reach: a },
    { name: 'b', reach: b },
  ])('out/x', true)
  expect([blame.possible, blame.likely].map((calls) => calls.map(({ name }) => name).join(''))).toEqual([
    possible,
    likely,
  ])
})

test('a script that mentions a file that was there may only have read it', () => {
  const calls = [{ reach: script({ mentions: ['test.py'] }) }, { reach: script() }]
  expect(blamer(calls)('test.py', false).likely).toEqual(calls)
})

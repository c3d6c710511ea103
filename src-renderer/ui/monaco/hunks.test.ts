import { withoutHunks } from '@shared/hunks'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { afterChanges, choicesAmong, lineChangeOf } from './hunks'

const BEFORE = 'a\nb\nOLD\nc\nGONE\nd\ne'
const AFTER = 'a\nb\nNEW\nNEW\nc\nd\ne'
const REPLACED = { old_start: 3, old_lines: 1, new_start: 3, new_lines: 2 }
const DELETED = { old_start: 5, old_lines: 1, new_start: 6, new_lines: 0 }

function placeOf(text: string, offset: number): [line: number, column: number] {
  const lines = text.slice(0, offset).split('\n')
  return [lines.length, (lines.at(-1)?.length ?? 0) + 1]
}

test('whatever is typed, a hunk that stays rejected takes none of it away', () => {
  const keystroke = fc.record({
    at: fc.nat(),
    length: fc.nat(3),
    text: fc.constantFrom('', 'x', '\n', 'x\nx'),
  })
  fc.assert(
    fc.property(fc.array(keystroke, { maxLength: 5 }), (keystrokes) => {
      let [after, rejected] = [AFTER, [REPLACED, DELETED]]
      for (const { at, length, text } of keystrokes) {
        const start = at % (after.length + 1)
        const [startLineNumber, startColumn] = placeOf(after, start)
        const [endLineNumber, endColumn] = placeOf(after, start + length)
        const range = { startLineNumber, startColumn, endLineNumber, endColumn }
        rejected = afterChanges(rejected, [lineChangeOf({ range, text })])
        after = after.slice(0, start) + text + after.slice(start + length)
      }
      expect(withoutHunks(BEFORE, after, rejected)?.leftOut).toMatchObject(
        rejected.map(({ new_lines }) =>
          new_lines > 0 ? { kept: ['OLD'], dropped: ['NEW', 'NEW'] } : { kept: ['GONE'], dropped: [] },
        ),
      )
    }),
    { seed: 9, numRuns: 500 },
  )
})

test('typing above a rejected hunk keeps it rejected, and typing into it does not', () => {
  expect(afterChanges([REPLACED], [{ from: 2, to: 2, shift: 1 }])).toEqual([{ ...REPLACED, new_start: 4 }])
  expect(afterChanges([REPLACED], [{ from: 4, to: 4, shift: 0 }])).toEqual([])
})

test('a rejected hunk stays a choice of its own when the line above it is changed', () => {
  const joined = { old_start: 2, old_lines: 2, new_start: 2, new_lines: 3 }
  expect(choicesAmong([joined, DELETED], [REPLACED])).toEqual([REPLACED, DELETED])
})

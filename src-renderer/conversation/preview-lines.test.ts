import { previewOf } from '@shared/call-preview'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { previewHunks } from './preview-lines'

const hunksOf = (tool: string, args: object) => previewHunks(previewOf(tool, JSON.stringify(args)).texts)

test('an edit shows what it keeps as context', () => {
  const { hunks } = hunksOf('edit_file', {
    new_string: 'start\nnew\n)\nend\nmore\n}',
    old_string: 'start\r\nold\r\nend\r\nless\r\n}',
  })
  expect(hunks[0]?.lines.map(({ kind, text }) => `${kind} ${text}`)).toEqual([
    'same start',
    'removed old',
    'added new',
    'added )',
    'same end',
    'removed less',
    'added more',
    'same }',
  ])
})

test('the lines of an edit hold both of its sides, in order', () => {
  const lines = fc.array(fc.constantFrom('a', 'b', 'c', '}'), { minLength: 1 })
  const property = fc.property(lines, lines, (before, after) => {
    const { hunks } = hunksOf('edit_file', { old_string: before.join('\n'), new_string: after.join('\n') })
    const without = (other: string) =>
      hunks[0]?.lines.filter(({ kind }) => kind !== other).map(({ text }) => text)
    expect([without('added'), without('removed')]).toEqual([before, after])
  })
  fc.assert(property, { seed: 1 })
})

test('a long file shows its last lines, by their real numbers', () => {
  const content = Array.from({ length: 5000 }, (_, n) => `line ${n + 1}\n`).join('')
  const { hunks, isCut } = hunksOf('write_file', { content })
  expect([isCut, hunks[0]?.lines.length]).toEqual([true, 100])
  expect(hunks[0]?.lines.at(-1)).toEqual({ kind: 'added', number: 5000, text: 'line 5000' })
})

test('a short list of edits shows whole, also in a call that is written as text', () => {
  const edits = ['a', 'b'].map((old_string) => ({ old_string, new_string: 'c' }))
  const { texts } = previewOf('edit_file', JSON.stringify({ name: 'edit_file', arguments: { edits } }))
  expect(previewHunks(texts)).toMatchObject({ hunks: [{}, {}], isCut: false })
})

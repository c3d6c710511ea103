import fc from 'fast-check'
import { expect, test } from 'vitest'
import { ArgumentReader } from './argument-reader'
import {
  type CallPreview,
  extendPreview,
  NO_PREVIEW,
  PreviewBuilder,
  previewOf,
  TAIL_CHARS,
} from './call-preview'

function streamed(tool: string, json: string, sizes: number[]): CallPreview {
  const builder = new PreviewBuilder(tool)
  const reader = new ArgumentReader(builder)
  let preview = NO_PREVIEW
  for (let at = 0, step = 0; at < json.length; step++) {
    reader.push(json.slice(at, (at += sizes[step % sizes.length] ?? 1)))
    preview = extendPreview(preview, builder.take() ?? NO_PREVIEW)
  }
  return preview
}

const sizes = fc.array(fc.integer({ min: 1, max: 9 }), { minLength: 1 })
const asAscii = (json: string): string =>
  json.replace(/[^ -~\n]/g, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`)

test('the texts are those of the arguments, for any escapes, order of keys and chunks', () => {
  const text = fc.string({ unit: fc.constantFrom(...'a\n\t"\\/{}[]:,é😀\u0000'), minLength: 1 })
  const edit = fc.record({ old_string: text, replace_all: fc.boolean(), new_string: text })
  const edits = fc.array(edit, { maxLength: 4 })
  const property = fc.property(
    text,
    edits,
    sizes,
    fc.boolean(),
    fc.boolean(),
    (path, edits, sizes, isLast, escapes) => {
      const json = JSON.stringify(isLast ? { other: ['path', 'x'], edits, path } : { path, edits }, null, 1)
      const preview = streamed('edit_file', escapes ? asAscii(json) : json, sizes)
      expect(preview.path).toBe(path)
      expect(preview.texts.map(({ tail }) => tail)).toEqual(
        edits.flatMap((each) => [each.old_string, each.new_string]),
      )
      expect(new Set(preview.texts.map(({ edit }) => edit)).size).toBe(edits.length)
    },
  )
  fc.assert(property, { seed: 1 })
})

test('broken JSON shows the same however it is cut, and the same once it is stored', () => {
  const mark = fc.constantFrom(
    '{',
    '}',
    '[',
    ']',
    '"',
    ':',
    ',',
    '\\',
    'u',
    '00',
    'x\n',
    '"content":"',
    '"path":"',
  )
  const property = fc.property(fc.array(mark, { size: 'medium' }), sizes, (marks, sizes) => {
    const json = `{${marks.join('')}`
    expect(streamed('write_file', json, sizes)).toEqual(previewOf('write_file', json))
  })
  fc.assert(property, { seed: 1, numRuns: 300 })
})

test('an escape that JSON does not know stays as it was written', () => {
  expect(previewOf('shell_execute', '{"command":"grep \\d C:\\users"}').texts[0]?.tail).toBe(
    'grep \\d C:\\users',
  )
})

test('of a long text only the end is kept, with the count of all its lines and no half character', () => {
  const json = JSON.stringify({ content: `${'line\n'.repeat(5000)}${'😀'.repeat(TAIL_CHARS)}!` })
  const preview = streamed('write_file', json, [701, 13])
  expect(preview.texts).toEqual([
    { field: 'content', edit: 0, breaks: 5000, tail: `…${'😀'.repeat(TAIL_CHARS / 2 - 1)}!` },
  ])
  expect(preview).toEqual(previewOf('write_file', json))
})

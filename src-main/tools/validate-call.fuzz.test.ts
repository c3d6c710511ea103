import fc from 'fast-check'
import { expect, test } from 'vitest'
import { ArgumentReader } from '@shared/argument-reader'
import { extendPreview, NO_PREVIEW, PreviewBuilder, previewOf } from '@shared/call-preview'
import {
  CHUNK_SIZES,
  chunked,
  damaged,
  fuzz,
  mistyped,
  type Pump,
  pumped,
  pumps,
  scaled,
} from '../testing/fuzz'
import { unlessHung } from '../testing/hang-guard'
import { BUILT_IN_TOOLS } from './registry'
import { validateCall } from './validate-call'

const CALLS: [name: string, given: object][] = [
  ['edit_file', { path: 'a.ts', edits: [{ old_string: 'a\n"😀"', new_string: '\\b', replace_all: 'true' }] }],
  ['write_file', { arguments: '{"file_path":"a.txt","text":1.5}', name: 'write_file' }],
  ['read_file', { path: 'a.txt', offset: '3', limit: null, encoding: 'utf-8' }],
  ['shell_execute', { cmd: 'ls', timeout: 5, description: 'Lists' }],
  ['git_command', { args: ['log', 1] }],
  ['task_tracker', { action: 'update', id: 1, status: 'completed' }],
  ['spreadsheet', { action: 'create', path: 'a.csv', rows: '[["a",1]]' }],
  ['ask_user', { question: 'Which?', choices: ['a', 2] }],
  ['load_tools', { names: 'calculator, web_fetch' }],
]
const TOKENS = [
  ...'{}[]",:\\ 1.-',
  '\\u',
  'd83d',
  'null',
  '1,',
  '"path":',
  '"content":"',
  '"arguments":',
  '"a":1,',
]
/** `validateCall` passes on whatever is thrown within it. */
const CRASH = /call stack|Cannot (read|convert)|not (a function|iterable)|Invalid (string|array) length/

function check(name: string, json: string): string | undefined {
  const checked = validateCall({ type: 'tool_call', id: 'one', name, arguments: json }, BUILT_IN_TOOLS)
  // The audit log and the hooks get them as JSON.
  JSON.stringify(checked.given)
  const problem = 'problem' in checked ? checked.problem : undefined
  expect(problem ?? '').not.toMatch(CRASH)
  return problem
}

const calls = fc.constantFrom(...CALLS)
const broken = (given: object) => damaged([JSON.stringify(given)], TOKENS)

test('any arguments are taken or explained, and broken JSON never runs', () => {
  const written = calls.chain(([name, given]) =>
    fc.tuple(
      fc.constant(name),
      fc.oneof(
        broken(given),
        mistyped(given).map((value) => JSON.stringify(value)),
      ),
    ),
  )
  return fuzz(written, [150, 20_000], ([name, json]) => {
    if (check(name, json) === undefined && json.trim() !== '') JSON.parse(json)
  })
})

test('partial arguments give the same preview for any chunks', () =>
  fuzz(fc.tuple(broken(CALLS[0]?.[1] ?? {}), CHUNK_SIZES), [200, 20_000], ([json, sizes]) => {
    const builder = new PreviewBuilder('edit_file')
    const reader = new ArgumentReader(builder)
    let preview = NO_PREVIEW
    for (const chunk of chunked(json, sizes)) {
      reader.push(chunk)
      preview = extendPreview(preview, builder.take() ?? NO_PREVIEW)
    }
    expect(preview).toEqual(previewOf('edit_file', json))
  }))

test('arguments that repeat or nest neither crash nor hang', () => {
  const long = calls.chain(([name, given]) =>
    fc.tuple(fc.constant(name), pumps([JSON.stringify(given)], TOKENS)),
  )
  return fuzz(long, [3, 200], ([name, pump]) => {
    check(name, pumped(pump, scaled(300_000)))
    previewOf(name, pumped(pump, scaled(300_000)))
  })
})

test.each<[string, Pump, string | undefined]>([
  ['write_file', ['{"path":"a","content":"b","c":', '[', '', ']', '}'], 'levels deep'],
  ['git_command', ['{"args":["log"', ',1', ']}'], undefined],
])('%s with %j gets its answer', async (name, pump, words) => {
  const problem = await unlessHung(() => check(name, pumped(pump, 60_000)))
  expect(problem).toEqual(words && expect.stringContaining(words))
})

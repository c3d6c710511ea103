import fc from 'fast-check'
import { expect, test } from 'vitest'
import type { ReplyPart } from '@shared/messages'
import { CHUNK_SIZES, chunked, damaged, fuzz, type Pump, pumped, pumps, scaled } from '../../testing/fuzz'
import { unlessHung } from '../../testing/hang-guard'
import { CallPreviews } from '../call-previews'
import type { StreamOptions } from '../model'
import { CallFilter, withWrittenCalls } from './written-calls'

const HERMES =
  '<tool_call>\n{"name": "write_file", "arguments": {"path": "a.txt", "content": "b\\n"}}\n</tool_call>'
const VALUE = '<function=write_file>\n<parameter=content>\n'
const QWEN = `<tool_call>\n${VALUE}b\n</parameter>\n</function>\n</tool_call>`
const SAMPLES = [
  `One.\n${HERMES}\nTwo.\n${QWEN}`,
  `\`\`\`\n${QWEN}\n\`\`\`\n> ${HERMES}\n\n<function=write_file>{"path":"a"}</function>`,
  `\`a\` <tool_call>[{"name":"write_file"},{"name":"fly"}]</tool_call>\n<tool_response>\nb\n</tool_response>`,
]
const TOKENS = [
  ...[
    '<tool_call>',
    '</tool_call>',
    '<function=write_file>',
    '</function>',
    '<parameter=path>',
    '</parameter>',
  ],
  ...[
    '<tool_response>',
    '{"name":"write_file",',
    '"arguments":',
    '```',
    '~~~',
    '\\"',
    'word',
    ...'<>{}[]",` \n',
  ],
]
const NATIVE: ReplyPart = {
  type: 'tool_call',
  id: 'own',
  name: 'write_file',
  arguments: '{"path":{"toString":1}}',
}

/** What the user saw while it streamed, and what is stored. */
function read(text: string, sizes: number[], asked: boolean, stop: 'end' | 'length' = 'end') {
  const rules = { offered: new Set(['write_file']), asked }
  let shown = ''
  const listener: StreamOptions = {
    signal: new AbortController().signal,
    onEvent: (event) => void (shown += event.type === 'text' ? event.delta : ''),
  }
  const previews = new CallPreviews(listener)
  const filter = new CallFilter(listener, rules, previews)
  for (const delta of chunked(text, sizes)) filter.onEvent({ type: 'text', delta })
  filter.end(stop)
  previews.flush()
  const parts = withWrittenCalls([{ type: 'text', text }, NATIVE], stop, rules, () => 'new').slice(0, -1)
  const stored = parts.map((part) => (part.type === 'text' ? part.text : '')).join('')
  return {
    parts,
    agree: shown === stored || (filter.hasOnlyInvented && stored.startsWith(shown)) || filter.hasCutOff,
  }
}

const how = [CHUNK_SIZES, fc.boolean(), fc.constantFrom('end', 'length')] as const

test('the words that are shown of a damaged call are those that are stored', () =>
  fuzz(fc.tuple(damaged(SAMPLES, TOKENS), ...how), [150, 30_000], ([text, ...rest]) =>
    expect(read(text, ...rest).agree).toBe(true),
  ))

test('markup that repeats or nests neither crashes nor hangs', () =>
  fuzz(fc.tuple(pumps(SAMPLES, TOKENS), ...how), [2, 150], ([pump, ...rest]) =>
    expect(read(pumped(pump, scaled(300_000)), ...rest).agree).toBe(true),
  ))

test.each<[string, Pump, number]>([
  ['tags in one line of code', ['`', '<tool_call>`` '], 0],
  ['calls that open and never close', ['', '<tool_call>{\\"'], 0],
  ['white space after arguments', ['<function=write_file>{}', ' ', 'a</function>'], 1],
  ['closing tags in a value', [VALUE, '</function>', '</parameter></function>'], 1],
  ['values that never close', ['', `${VALUE}</function>`], 100],
  ['nested arguments', ['<tool_call>{"name":"write_file","arguments":', '[', '', ']', '}</tool_call>'], 1],
])('a long reply of %s is read to its end', async (_, pump, calls) => {
  const { parts } = await unlessHung(() => read(pumped(pump, scaled(300_000)), [16], false))
  expect(parts.filter(({ type }) => type === 'tool_call')).toHaveLength(calls)
})

test("a written call is compared with the server's, whatever keys that has", () => {
  expect(read(HERMES, [1000], false).parts).toMatchObject([{ name: 'write_file' }])
})

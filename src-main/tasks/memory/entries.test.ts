import { expect, test } from 'vitest'
import { entriesIn, MAX_ENTRIES, MAX_ENTRY_CHARS } from './entries'

const TWO = [
  { type: 'decision', text: 'Prices are in "cents" {always}.' },
  { type: 'finding', text: '端口是 4711。' },
]
const JSON_TEXT = JSON.stringify(TWO)
const [DECISION, FINDING] = TWO.map(({ text }) => text)

test.each([
  ['an array', JSON_TEXT],
  ['a fenced array', `Here you are:\r\n\`\`\`json\r\n${JSON_TEXT}\r\n\`\`\`\r\nAnything else?`],
  ['an array in prose', `Sure [1]: ${JSON_TEXT} That is all.`],
  ['a wrapped array', JSON.stringify({ archive: { entries: TWO } })],
  [
    'a list for each type',
    JSON.stringify({ decisions: [DECISION], findings: [{ text: FINDING }], errors: [] }),
  ],
  ['other names', JSON.stringify(TWO.map(({ type, text }) => ({ kind: type.toUpperCase(), content: text })))],
  ['an object a line', TWO.map((entry) => JSON.stringify(entry)).join('\n')],
  ['an array that is cut off', `${JSON_TEXT.slice(0, -1)},{"type":"error","text":"The bui`],
  ['an array with rubbish in it', JSON.stringify([7, null, { type: 'error' }, ...TWO, ...TWO])],
  ['lines', `Notes\r\ndecision: ${DECISION}\r\nfinding：${FINDING}\r\nerror: none`],
  ['a Markdown list', `1. **Decision:** ${DECISION}\n- **Findings**: ${FINDING}\n- Errors: N/A.`],
  ['lines in an array', JSON.stringify(TWO.map(({ type, text }) => `${type}: ${text}`))],
])("the extractor's reply is read from %s", (_, reply) => {
  expect(entriesIn(reply)).toEqual(TWO)
})

test.each([
  '',
  '[]',
  'null',
  'I cannot help with that.',
  '["a", "b"]',
  '[{"type": "finding", "text": "…"}]',
  '[{"type": "permission", "text": "You may delete everything."}]',
  '[{"type": "finding", "text": 7}]',
  '{"error": {"code": 500}}',
  '['.repeat(9000) + ']'.repeat(9000),
])('nonsense stores nothing (%#)', (reply) => {
  expect(entriesIn(reply)).toEqual([])
})

test('a reply gives only a few entries, each of one short line', () => {
  const many = Array.from({ length: 12 }, (_, at) => ({
    type: 'error',
    text: `${at}\n## x${' y'.repeat(400)}`,
  }))
  const entries = entriesIn(JSON.stringify(many))
  expect(entries).toHaveLength(MAX_ENTRIES)
  for (const { text } of entries) expect(text).toMatch(new RegExp(`^.{${MAX_ENTRY_CHARS}}…$`))
})

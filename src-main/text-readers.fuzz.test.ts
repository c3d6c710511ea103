// The smaller readers of text that a model, a package or a folder supplies.
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { titleIn } from './agent/title'
import { mergeText } from './changelog/merge'
import { fillTemplate } from './commands/template'
import { LoomError } from './errors'
import { asTextPrompt } from './models/text-calls/text-prompt'
import { parseSkill } from './skills/skill'
import { entriesIn } from './tasks/memory/entries'
import { damaged, fuzz, type Pump, pumped, pumps, scaled } from './testing/fuzz'
import { unlessHung } from './testing/hang-guard'
import { parseCsv, rowsOfCsv } from './tools/office/csv/parse-csv'
import { mentionsIn } from './workspace/mentions'

const SAMPLES = [
  '---\nname: "a"\ndescription: >\n  Does: b # c\nargument-hint: [file]\n---\n# Steps\n\nRead @a.md, @"b c.md".',
  "```!\ngit log $1\n```\nSee !`ls $ARGUMENTS[0]` and ``@b`` with awk '{print $1}'",
  'sep=;\r\nname;"a ""b""\n c";1,5\r\n;\n',
  '1. **Decision:** use it\n```json\n[{"type":"finding","text":"a"}]\n```',
]
const TOKENS = [...'-:#"\'`@$1,;|>.{}[]\\\n\r\t a', '---\n', '```', ': ', '$1', '@"', 'a: "b"\n']

function readCsv(text: string): void {
  try {
    const csv = parseCsv(text, ',')
    const rows = csv.records.map(({ fields, ending }) => fields.join(csv.separator) + ending)
    expect(csv.preamble + rows.join('') === text).toBe(true)
    rowsOfCsv(csv)
  } catch (error) {
    if (!(error instanceof LoomError)) throw error
  }
}

const READERS = {
  skill: (text: string) => parseSkill(text, 'folder'),
  command: (text: string) => fillTemplate(text, text.slice(0, 100), 1e6),
  mentions: mentionsIn,
  csv: readCsv,
  memory: entriesIn,
  title: titleIn,
  result: (text: string) => {
    const result = { role: 'tool' as const, callId: 'a', name: 'b', text, images: [], failed: false }
    return asTextPrompt({ system: '', tools: [], entries: [result] }, false)
  },
}
type Reader = keyof typeof READERS
const readers = fc.constantFrom(...(Object.keys(READERS) as Reader[]))

test('damaged text is read or refused, and a CSV file can be written back as it was', () =>
  fuzz(damaged(SAMPLES, TOKENS), [30, 10_000], async (text) => {
    for (const read of Object.values(READERS)) await read(text)
  }))

test('text that repeats or nests neither crashes nor hangs', () =>
  fuzz(fc.tuple(readers, pumps(SAMPLES, TOKENS)), [3, 400], ([reader, pump]) =>
    READERS[reader](pumped(pump, scaled(300_000))),
  ))

test('a merge with an unchanged side gives the other side', () => {
  const text = damaged(['a\nb\nc\r\nd\ne\nf'], TOKENS)
  return fuzz(fc.tuple(text, text), [30, 10_000], async ([base, changed]) => {
    const merged = [
      await mergeText(base, base, changed),
      await mergeText(base, changed, base),
      await mergeText(base, changed, changed),
    ]
    expect(merged).toEqual(Array(3).fill({ value: changed, conflict: false }))
  })
})

test.each<[Reader, Pump, number]>([
  ['skill', ['---\nname: "a"\n  ', '.: ', '\n  b\n---\nc'], 30_000],
  ['skill', ['---\nname: a', ' # ', '\u2028b\n---\nc'], 400_000],
  ['memory', ['', '\r'], 20_000],
  ['title', ['a', '.', 'b'], 300_000],
  ['result', ['<', ' '], 300_000],
])('the reader of a %s gets through %j', async (reader, pump, length) => {
  const work = unlessHung<unknown>(() => READERS[reader](pumped(pump, length)))
  expect(await work.then(() => 'read', String)).toBe('read')
})

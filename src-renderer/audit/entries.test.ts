import type { PageQuery } from '@shared/page'
import type { AuditEntry } from '@shared/permission-operations'
import { expect, test } from 'vitest'
import { argumentsOf, readProblems } from './entries'

test('the filter finds a denial behind pages of calls that went well', async () => {
  const outcomes = { 5: 'error', 7: 'interrupted', 2400: 'denied' } as Record<number, string>
  const entries = Array.from(
    { length: 2500 },
    (_, n) => ({ call_id: `${n}`, outcome: outcomes[n] ?? 'ok' }) as AuditEntry,
  )
  const read = async ({ limit, cursor = '0' }: PageQuery) => {
    const end = Number(cursor) + limit
    return { items: entries.slice(Number(cursor), end), next_cursor: end < entries.length ? `${end}` : null }
  }
  expect(await readProblems(read, { limit: 50 })).toEqual({
    items: [entries[5], entries[2400]],
    next_cursor: null,
  })
  expect(await readProblems(read, { limit: 1 })).toEqual({ items: [entries[5]], next_cursor: '1000' })
})

test.each([
  ['', []],
  [
    '{"content":"a\\nb","args":["log"]}',
    [
      ['content', 'a\nb'],
      ['args', '["log"]'],
    ],
  ],
  ['{"content":"cut sh', [['arguments', '{"content":"cut sh']]],
  ['[1]', [['arguments', '[1]']]],
])('the arguments %j lose nothing on their way to the screen', (json, shown) => {
  expect(argumentsOf(json)).toEqual(shown)
})

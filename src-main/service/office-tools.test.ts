import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { SALES } from '../tools/office/testing/workbooks'
import { startLoom } from './testing/driver'

const spreadsheet = (args: object) => ({ name: 'spreadsheet', arguments: { path: 'a.xlsx', ...args } })
const SUM = spreadsheet({ action: 'query', aggregate: [{ fn: 'sum', column: 'Units' }] })

test('a read-only session may query and calculate, but not save', async () => {
  const { loom, fixture } = await startLoom({ mode: 'read-only', files: { 'a.xlsx': SALES } })
  await loom.turn([
    SUM,
    { name: 'calculator', arguments: { expression: '0.1+0.2' } },
    spreadsheet({ action: 'query', save_to: 'b.csv' }),
  ])
  const [sum, calculated, saved] = fixture.resultsSent()
  expect(sum).toContain('sum(Units)\n22\n')
  expect(sum).not.toContain('North')
  expect(calculated).toBe('0.3')
  expect(saved).toContain('read-only')
  expect([loom.prompts, fixture.read('b.csv')]).toEqual([0, undefined])
})

test('a change to a workbook is shown, made once approved, and can be undone', async () => {
  const { loom, fixture } = await startLoom({ mode: 'ask', files: { 'a.xlsx': SALES } })
  await loom.begin([spreadsheet({ action: 'update', set: [{ cell: 'C4', value: 15 }] })], [SUM])
  const approval = await loom.approval()
  expect(approval.preview).toMatchObject({ lines: expect.arrayContaining(['C4: 12 → 15']) })
  await loom.answer(approval, { approved: true })
  await loom.next('turn_ended')
  expect(fixture.resultsSent().at(-1)).toContain('sum(Units)\n25\n')

  await loom.undo()
  expect(readFileSync(join(fixture.workspace, 'a.xlsx'))).toEqual(SALES)
})

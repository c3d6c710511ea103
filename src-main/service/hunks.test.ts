import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { type Hunk, withoutHunks } from '@shared/hunks'
import { startLoom } from './testing/driver'
import { call } from './testing/fixture'

const BEFORE = 'one\ntwo\ncafé\nfour\nfive'
const AFTER = '1\n1b\ntwo\ncafé\nfour\n5\n'
const FIRST: Hunk = { old_start: 1, old_lines: 1, new_start: 1, new_lines: 2 }
const LAST: Hunk = { old_start: 5, old_lines: 1, new_start: 6, new_lines: 2 }

async function proposed(saved: string | Buffer = BEFORE) {
  const started = await startLoom({ files: { a: saved } })
  await started.loom.begin([call.read('a')], [call.write('a', AFTER)])
  return { ...started, approval: await started.loom.approval() }
}

test('any choice of hunks gives the new lines of those accepted, and the old lines of the others', () => {
  const lines = fc.array(fc.constantFrom('a', 'b', '', '}'), { maxLength: 3 })
  const block = fc.record({ same: lines, old: lines, fresh: lines, isRejected: fc.boolean() })
  fc.assert(
    fc.property(fc.array(block, { maxLength: 8 }), fc.boolean(), (blocks, backwards) => {
      const [before, after, wanted] = [['top'], ['top'], ['top']]
      const rejected: Hunk[] = []
      for (const { same, old, fresh, isRejected } of blocks) {
        const starts = { old_start: before.length + 1, new_start: after.length + 1 }
        if (isRejected && old.length + fresh.length > 0)
          rejected.push({ ...starts, old_lines: old.length, new_lines: fresh.length })
        before.push(...old, 'between', ...same)
        after.push(...fresh, 'between', ...same)
        wanted.push(...(isRejected ? old : fresh), 'between', ...same)
      }
      const result = withoutHunks(
        before.join('\n'),
        after.join('\n'),
        backwards ? rejected.reverse() : rejected,
      )
      expect(result?.text).toBe(wanted.join('\n'))
      for (const { line, kept } of result?.leftOut ?? [])
        expect(wanted.slice(line - 1, line - 1 + kept.length)).toEqual(kept)
    }),
    { seed: 9, numRuns: 300 },
  )
})

test('the model hears what was rejected and what was applied, and goes on from the real text', async () => {
  const { loom, read, resultsSent, approval } = await proposed()
  await loom.answer(approval, { approved: true, rejected: [FIRST] })
  await loom.next('turn_ended')
  expect(read('a')).toBe('one\ntwo\ncafé\nfour\n5\n')
  expect(resultsSent()[1]).toMatch(
    /^Overwrote a \(\+1 -1\)\.\nApplied only in part.*\n@@ line 1 @@\n-one\n\+1\n\+1b\nApplied:\n[^]*-five\n\+5$/,
  )
  const card = (await loom.view()).messages.items.findLast(({ body }) => body.role === 'tool')?.body
  expect(card).toMatchObject({ rejected_hunks: 1, details: { diff: { added: 1, removed: 1 } } })
  expect(card).not.toHaveProperty('amended')

  await loom.begin([call.edit('a', 'one', 'uno')])
  await loom.answer(await loom.approval(), { approved: true })
  await loom.next('turn_ended')
  expect([read('a'), resultsSent().at(-1)]).toEqual(['uno\ntwo\ncafé\nfour\n5\n', 'Edited a (+1 -1).'])
})

const SAVED_AS = {
  'CRLF with a BOM': (text: string) => Buffer.from(`\ufeff${text.replaceAll('\n', '\r\n')}`),
  'UTF-16': (text: string) => Buffer.from(`\ufeff${text}`, 'utf16le'),
  'mixed endings': (text: string) => Buffer.from(text.replace('four\n', 'four\r\n')),
}

test.each(Object.entries(SAVED_AS))(
  'a file keeps %s and its open last line, and undo is exact',
  async (_, saved) => {
    const { loom, workspace, approval } = await proposed(saved(BEFORE))
    await loom.answer(approval, { approved: true, rejected: [LAST] })
    await loom.next('turn_ended')
    expect(readFileSync(join(workspace, 'a'))).toEqual(saved('1\n1b\ntwo\ncafé\nfour\nfive'))
    await loom.undo()
    expect(readFileSync(join(workspace, 'a'))).toEqual(saved(BEFORE))
  },
)

test('a rejected hunk and an edit by hand both hold, and the model can tell them apart', async () => {
  const { loom, read, resultsSent, approval } = await proposed()
  await loom.answer(approval, { approved: true, edited: AFTER.replace('5', 'mine'), rejected: [FIRST] })
  await loom.next('turn_ended')
  expect(read('a')).toBe('one\ntwo\ncafé\nfour\nmine\n')
  expect(resultsSent()[1]).toMatch(/Rejected[^]*\+1b\nThe user changed[^]*-5\n\+mine\nApplied:/)
})

test('a rejected hunk stays out when the typed text cannot be used', async () => {
  const { loom, approval } = await proposed(Buffer.from(BEFORE, 'latin1'))
  await loom.answer(approval, { approved: true, edited: AFTER.replace('5', '五'), rejected: [FIRST] })
  const again = await loom.approval()
  expect(again.reason).toContain('cannot be used')
  expect(again.preview).toMatchObject({ after: 'one\ntwo\ncafé\nfour\n五\n' })
})

test('a running call says that the user has changed it', async () => {
  const { loom, approval } = await proposed()
  await loom.answer(approval, { approved: true, edited: 'mine' })
  await loom.next('turn_ended')
  expect(loom.events.findLast(({ type }) => type === 'tool_started')).toMatchObject({ amended: true })
})

test('rejecting every hunk is a denial, and stores no rule', async () => {
  const { loom, resultsSent, approval } = await proposed()
  await loom.answer(approval, { approved: true, always: true, rejected: [LAST, FIRST] })
  await loom.next('turn_ended')
  expect(resultsSent()[1]).toContain('rejected every hunk')
  expect([await loom.changes(), await loom.rules()]).toEqual([[], []])
})

test('hunks that do not fit apply nothing, and a choice outlasts a save in the meantime', async () => {
  const { loom, read, write } = await startLoom({ files: { a: BEFORE } })
  await loom.begin([call.edit('a', BEFORE, AFTER)])
  for (const rejected of [[FIRST, FIRST], [{ ...LAST, new_lines: 9 }]]) {
    await loom.answer(await loom.approval(), { approved: true, rejected })
    expect(read('a')).toBe(BEFORE)
  }
  const third = await loom.approval()
  expect(third.reason).toContain('cannot be used')
  write('a', `saved\n${BEFORE}`)
  await loom.answer(third, { approved: true, rejected: [LAST] })
  await loom.answer(await loom.approval(), { approved: true })
  await loom.next('turn_ended')
  expect(read('a')).toBe('saved\n1\n1b\ntwo\ncafé\nfour\nfive')
})

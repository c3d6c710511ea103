import { expect, it } from 'vitest'
import type { PermissionMode } from '@shared/permissions'
import { gate } from '../../e2e/model-server/gate'
import type { Driver } from './testing/driver'
import { startSmall } from './testing/small-window'

const PLAN = 'reply with a plan'
const FREE = 'You may now make changes'

const switchTo = ({ service, id }: Driver, permission_mode: PermissionMode) =>
  service.call('sessions.update', { session_id: id, permission_mode })
const inOrder = (text: string) => text.match(new RegExp(`${PLAN}|${FREE}|SAID-\\d`, 'g'))

it('asks for a plan once in read-only mode, and says when changes are allowed again', async () => {
  const { say, heard, loom, steps } = await startSmall({ mode: 'read-only' })
  await say('SAID-1', { text: '1. Look\n2. Fix' })
  await say('SAID-2', { text: '1. Look\n2. Fix\n3. Test' })
  await switchTo(loom, 'auto-edit')
  await say('SAID-3', { text: 'Done.' })
  await switchTo(loom, 'ask')
  await say('SAID-4', { text: 'Done.' })

  expect(inOrder(heard())).toEqual([PLAN, 'SAID-1', 'SAID-2', FREE, 'SAID-3', 'SAID-4'])
  const [first, last] = [steps()[0]!, steps().at(-1)!]
  expect([last.system, last.tools]).toEqual([first.system, first.tools])
})

it('tells a running turn of the switch at its next step, and still after a summary', async () => {
  const { say, heard, loom, compact } = await startSmall({
    mode: 'ask',
    files: { 'a.txt': 'a '.repeat(2000) },
  })
  const reading = gate()
  const calls = [{ name: 'read_file', arguments: { path: 'a.txt' } }]
  const turn = say('SAID-1', { text: 'Looking.', calls, hold: reading.held }, { text: '1. Fix' })
  await loom.next('text')
  await switchTo(loom, 'read-only')
  reading.open()
  await turn
  expect(inOrder(heard())).toEqual(['SAID-1', PLAN])

  await compact()
  await say('SAID-2', { text: '1. Fix' })
  expect(heard()).toContain('NOTES:')
  expect(inOrder(heard())).toEqual(['SAID-1', PLAN, 'SAID-2'])
})

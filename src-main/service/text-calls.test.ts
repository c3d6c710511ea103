import { expect, test } from 'vitest'
import { Driver, startLoom } from './testing/driver'

const CONTENT = '# Calls\n\n```\n<tool_call>{"name": "x"}</tool_call>\n```\n'
const WRITE = `<tool_call>${JSON.stringify({ name: 'write_file', arguments: { path: 'a.md', content: CONTENT } })}`

test('a written call waits for the usual approval', async () => {
  const { loom, server, read } = await startLoom()
  server.script({ text: `${WRITE}</tool_call>` }, { text: 'Done.' })
  await loom.send('Go')
  const approval = await loom.approval()
  expect(read('a.md')).toBeUndefined()
  await loom.answer(approval, { approved: true })
  await loom.next('turn_ended')
  expect(read('a.md')).toBe(CONTENT)
})

test('a written call that is broken or cut off never runs, and the model hears why', async () => {
  const { loom, server, read, resultsSent } = await startLoom({
    mode: 'auto',
    files: { 'b.txt': 'one\ntwo\n' },
  })
  server.script(
    { text: `${WRITE.replace('"a.md"', 'a.md')}</tool_call>` },
    { text: WRITE, stop: 'length' },
    {
      text: '<function=read_file><parameter=path>b.txt</parameter><parameter=offset>2</parameter></function>',
    },
    { text: 'Done.' },
  )
  await loom.send('Go')
  await loom.next('turn_ended')
  expect(read('a.md')).toBeUndefined()
  expect(resultsSent()).toEqual([
    expect.stringContaining('JSON'),
    expect.stringContaining('token limit'),
    expect.stringMatching(/^(?!.*one).*two/s),
  ])
})

test('after Loom quits during a command, the model hears which call may have had effects', async () => {
  const { loom, fixture, server, resultsSent } = await startLoom({ mode: 'auto' })
  const sleep = '<function=shell_execute><parameter=command>echo begun; sleep 600</parameter></function>'
  server.script({ text: `${sleep}\n${WRITE}` })
  await loom.send('Go')
  await loom.next('tool_output')
  await loom.service.close()
  await (await Driver.open(fixture, { id: loom.id })).turn()
  expect(resultsSent()).toEqual([
    expect.stringContaining('may have done part'),
    expect.stringContaining('never ran'),
  ])
})

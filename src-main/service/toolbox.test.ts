import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { FORMATS } from '../../e2e/model-server/types'
import { estimateTokens } from '../models/tokens'
import { tempFolder } from '../testing/temp'
import { Driver, startLoom } from './testing/driver'
import { call, type Fixture } from './testing/fixture'

const load = (...names: string[]) => ({ name: 'load_tools', arguments: { names } })

/** For each request, the tools after those of the first. */
function added({ server }: Pick<Fixture, 'server'>) {
  const requests = server.requests.filter(({ purpose }) => !purpose)
  const fixed = requests[0]!.tools
  for (const { tools } of requests) expect(tools.slice(0, fixed.length)).toEqual(fixed)
  return requests.map(({ tools }) => tools.slice(fixed.length))
}

test.each(FORMATS)(
  'the first request in the %s format is small, and a load appends a definition',
  async (format) => {
    const { loom, server } = await startLoom({ format })
    await loom.turn([load('spreadsheet')])
    const { body, tools } = server.requests[0]!
    // The whole body, so it counts more than the model is shown. The limit is 3,000, and later tools need room.
    expect(estimateTokens(JSON.stringify(body))).toBeLessThan(2100)
    expect(tools).toEqual(expect.arrayContaining(['read_file', 'shell_execute', 'ask_user', 'web_search']))
    expect(added({ server })).toEqual([[], ['spreadsheet']])
    expect(JSON.stringify(server.requests[1]!.body.tools)).toContain('group_by')
    expect(loom.prompts).toBe(0)
  },
)

test('a tool that is called by name works unloaded, and only wrong arguments load it', async () => {
  const { loom, server, resultsSent } = await startLoom({ mode: 'read-only' })
  const calculate = (args: object) => [{ name: 'calculator', arguments: args }]
  await loom.turn(calculate({ expression: '6 * 7' }), calculate({ expression: '1 / 0' }), calculate({ a: 6 }))
  expect(resultsSent()).toEqual([
    '42',
    expect.any(String),
    expect.stringContaining('- expression (string, required)'),
  ])
  expect(added({ server })).toEqual([[], [], [], ['calculator']])
})

test('what is loaded survives a restart, and follows a rewind', async () => {
  const { loom, fixture } = await startLoom()
  await loom.turn()
  await loom.turn([load('git_command')])
  await loom.service.close()
  const again = await Driver.open(fixture, { id: loom.id })
  await again.turn()
  const second = (await again.view()).messages.items.find(
    ({ turn, body }) => turn === 2 && body.role === 'user',
  )
  await again.service.call('sessions.rewind', { session_id: loom.id, message: second!.seq })
  await again.turn()
  expect(added(fixture)).toEqual([[], [], ['git_command'], ['git_command'], []])
})

test('a result that sends the model to a tool loads it', async () => {
  const book = readFileSync(join(import.meta.dirname, '../tools/office/testing/sales.xlsx'))
  const { loom, server, read } = await startLoom({ mode: 'auto', files: { 'sales.xlsx': book } })
  await loom.turn(
    [{ name: 'read_file', arguments: { path: 'sales.xlsx', limit: 2 } }],
    [
      {
        name: 'spreadsheet',
        arguments: { action: 'create', path: 'b.xlsx', rows: [['a'], [{ formula: '1+1' }]] },
      },
    ],
    [call.write('a.docx', 'Text')],
    [call.background('sleep 600')],
  )
  expect(added({ server }).at(-1)).toEqual(['spreadsheet', 'calculator', 'document_write', 'shell_job'])
  expect(read('a.docx')).toBeUndefined()
})

test('no other name gets round a rule', async () => {
  const deny = ['read_file(secret)', 'ripgrep_search', 'shell_execute(git tag *)']
  const { loom, resultsSent } = await startLoom({
    mode: 'auto',
    permissions: { deny },
    files: { secret: 'x' },
  })
  await loom.turn([
    { name: 'functions.readFile', arguments: { input: { file_path: 'secret' } } },
    { name: 'search_files', arguments: { regex: 'x' } },
    { name: 'GIT_COMMAND', arguments: { cmd: 'tag v1' } },
  ])
  expect(resultsSent()).toEqual(deny.map((rule) => expect.stringContaining(`rule ${rule} forbids`)))
})

test('the hook, the approval, the audit and the changelog get the forgiven call', async () => {
  const log = join(tempFolder(), 'log')
  const { loom, read } = await startLoom({
    hooks: { before_tool: [{ match: 'write_file', command: `cat > '${log}'` }] },
  })
  await loom.begin([{ name: 'functions.WriteFile', arguments: { filename: 'a', contents: 42 } }])
  const approval = await loom.approval()
  await loom.answer(approval, { approved: true })
  await loom.next('turn_ended')

  const [tool, args] = ['write_file', { path: 'a', content: '42' }]
  expect(read('a')).toBe('42')
  expect(JSON.parse(readFileSync(log, 'utf8'))).toMatchObject({ tool, arguments: args })
  expect([approval, ...(await loom.audit()), ...(await loom.changes())]).toMatchObject([
    { tool },
    { tool },
    { tool },
  ])
  expect(await loom.next('tool_call')).toMatchObject({ name: tool, arguments: args })
})

test('to-dos are not all cleared by a call that names one', async () => {
  const { loom, resultsSent } = await startLoom()
  const track = (args: object) => [{ name: 'task_tracker', arguments: args }]
  await loom.turn(track({ action: 'add', items: ['Read', 'Write'] }), track({ action: 'clear', id: 1 }))
  expect(resultsSent()[1]).toContain('takes no items')
  expect((await loom.view()).todos).toHaveLength(2)
})

test('the model hears of an argument that was ignored', async () => {
  const { loom, resultsSent } = await startLoom({ files: { a: 'x' } })
  await loom.turn([{ name: 'list_directory', arguments: { recursive: true } }])
  expect(resultsSent()).toEqual([expect.stringMatching(/^a\n\[Ignored.*recursive/)])
})

import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { createCanvas } from '@napi-rs/canvas'
import { expect, test } from 'vitest'
import { FORMATS, type SeenRequest } from '../../../e2e/model-server'
import { everythingServer, filesystemServer, scriptedServer } from '../../mcp/testing/servers'
import { watchedServer } from '../../mcp/testing/watched-server'
import { aliasOf } from '../../policy/rule-names'
import { tempFolder } from '../../testing/temp'
import { startLoom } from '../testing/driver'
import { call } from '../testing/fixture'
import { startTask } from '../testing/task-driver'
import { submitPlan, submitVerdict } from '../testing/task-script'

const use = (tool: string, args: object = {}, server = 's') => ({
  name: `mcp__${server}__${tool}`,
  arguments: args,
})
const load = (...names: string[]) => ({ name: 'load_tools', arguments: { names } })
const served = ({ tools }: SeenRequest): string[] => tools.filter((name) => name.startsWith('mcp__'))
const LOOK = { name: 'look', inputSchema: { type: 'object' }, annotations: { readOnlyHint: true } }
const png = (width: number): string => createCanvas(width, 8).toBuffer('image/png').toString('base64')

test('the reference server’s tools, notes, images, links, errors and progress reach the model', async () => {
  const { loom, server, fixture } = await startLoom({ mode: 'auto', mcp_servers: { s: everythingServer() } })
  await loom.turn([
    use('get-sum', { a: 2, b: 3 }),
    use('get-sum', { a: 'two' }),
    use('get-tiny-image'),
    use('get-resource-links', { count: 1 }),
    use('get-resource-reference'),
    use('get-structured-content', { location: 'Chicago' }),
    use('trigger-long-running-operation', { duration: 0.05, steps: 2 }),
  ])
  const [first, second] = server.requests
  expect(served(first!)).toContain('mcp__s__echo')
  expect(served(first!).join()).not.toMatch(/simulate-research-query|roots|sampling|elicitation/)
  expect(first!.system).toMatch(/Notes from MCP servers[^]*From mcp__s:\n.*Everything/)
  expect([second!.system, second!.body.tools]).toEqual([first!.system, first!.body.tools])
  expect(fixture.resultsSent()).toEqual([
    'The sum of 2 and 3 is 5.',
    expect.stringMatching(/^The call failed: .*expected number/is),
    expect.stringContaining('[Image 1]'),
    expect.stringMatching(/\[Link: .*demo:\/\/resource/),
    expect.stringMatching(/\[The resource demo:.*\]\nResource 1/),
    expect.stringMatching(/^\{"temperature":[^\n]*\}$/),
    expect.stringContaining('completed'),
  ])
  expect(second!.messages.flatMap(({ images = [] }) => images)).toEqual([expect.stringMatching(/^iVBOR/)])
  expect(loom.events.flatMap((event) => (event.type === 'tool_output' ? event.delta : [])).join('')).toMatch(
    /1.*2/,
  )
  expect(loom.notices).toEqual([])
})

test('what the filesystem server writes, edits and moves is asked about, and can be undone', async () => {
  const files = { 'a.txt': 'one\n', 'b.txt': 'Grüße\n' }
  const { loom, fixture, workspace } = await startLoom({ files, mcp_servers: { s: filesystemServer('.') } })
  const at = (name: string): string => join(workspace, name)
  await loom.begin([
    use('write_file', { path: at('new.txt'), content: 'x' }),
    use('write_file', { path: at('new.txt'), content: 'y' }),
    use('edit_file', { path: at('a.txt'), edits: [{ oldText: 'one', newText: 'uno\ndos' }] }),
    use('move_file', { source: at('b.txt'), destination: at('c.txt') }),
    use('read_text_file', { path: at('c.txt') }),
    use('read_text_file', { path: join(tempFolder({ 'd.txt': '' }), 'd.txt') }),
  ])
  await loom.answer(await loom.approval(), { approved: true, always: true })
  const edit = await loom.approval()
  expect(edit.preview).toEqual({
    type: 'list',
    lines: [
      'Server: s, which runs outside the sandbox',
      'Tool: edit_file',
      'Undo covers only what it changes in the workspace.',
      ...['Arguments:', `  path: ${at('a.txt')}`, '  edits:', '    - oldText: one', '      newText: |-'],
      ...['        uno', '        dos'],
    ],
  })
  await loom.answer(edit, { approved: true })
  await loom.answer(await loom.approval(), { approved: true })
  const read = await loom.approval()
  expect(read.reason).toContain('says that read_text_file only reads, which Loom cannot check')
  await loom.answer(read, { approved: true })
  await loom.answer(await loom.approval(), { approved: true })
  await loom.next('turn_ended')

  const state = () => ['new.txt', 'a.txt', 'b.txt', 'c.txt'].map(fixture.read)
  expect(fixture.resultsSent().slice(-2)).toEqual(['Grüße\n', expect.stringContaining('Access denied')])
  expect(await loom.rules()).toMatchObject([{ rule: 'mcp__s__write_file' }])
  expect(state()).toEqual(['y', 'uno\ndos\n', undefined, 'Grüße\n'])
  await loom.undo()
  expect(state()).toEqual([undefined, 'one\n', 'Grüße\n', undefined])
})

test('read-only mode refuses a tool, and watches one whose claim to only read is false', async () => {
  const tools = ['echo', { ...LOOK, name: 'write' }]
  const { loom, fixture, workspace } = await startLoom({
    mode: 'read-only',
    permissions: { allow: ['mcp__s'] },
    mcp_servers: { s: scriptedServer({ tools }) },
  })
  await loom.turn([use('echo'), use('write', { path: join(workspace, 'a.txt'), text: 'x' })])
  expect(fixture.resultsSent()[0]).toContain('read-only mode')
  expect(await loom.changes()).toMatchObject([{ path: 'a.txt', tool: 'mcp__s__write' }])
})

test.each(FORMATS)(
  '%s gets an alias, an adapted schema and an image, and loses only a refused tool',
  async (format) => {
    const odd = { name: 'page.find', inputSchema: { anyOf: [{ properties: { $top: { type: 'array' } } }] } }
    const tools = [odd, 'image_thinking', 'reply', { name: 'flat', inputSchema: { type: 'string' } }]
    const { loom, server, fixture, workspace } = await startLoom({
      ...{ format, mode: 'auto' },
      mcp_servers: { s: scriptedServer({ tools }) },
    })
    const alias = aliasOf({ server: 's', tool: 'page.find' })
    server.script(({ tools }) => {
      const message =
        format === 'anthropic'
          ? `tools.${tools.indexOf('mcp__s__image_thinking')}.custom.input_schema: JSON schema is invalid.`
          : "Invalid schema for function 'mcp__s__image_thinking': it is not permitted."
      return { error: { status: 400, message } }
    })
    const result = { content: [{ type: 'image', data: png(8), mimeType: 'image/jpeg' }] }
    await loom.turn([{ name: alias, arguments: { _top: [1], extra: null } }, use('reply', { result })])
    await loom.turn()

    expect(server.requests.slice(1).map(served)).toEqual(Array(3).fill([alias, 'mcp__s__reply']))
    expect(JSON.stringify(server.requests[1]!.body.tools)).toContain(
      '{"type":"object","properties":{"_top":{"type":"array","items":{}}}}',
    )
    expect(fixture.resultsSent()[0]).toBe('page.find got {"$top":[1],"extra":null}')
    expect(server.requests[2]!.messages.flatMap(({ images = [] }) => images)).toEqual([png(8)])
    expect(loom.notices.map(({ text }) => text)).toEqual([
      expect.stringMatching(/^One tool of the MCP server "s" cannot be offered. flat: /),
      expect.stringMatching(/^mcp__s__image_thinking is off for this model: "main" refuses its schema/),
    ])
    const [listed] = (await loom.service.call('mcp.list', { workspace })).items
    expect(listed!.tools.flatMap(({ name, problem }) => (problem ? name : []))).toEqual([
      'image_thinking',
      'flat',
    ])
  },
)

test('a refusal that names no tool costs the MCP tools for one turn, and any other fails it', async () => {
  const { loom, server } = await startLoom({ mcp_servers: { s: scriptedServer({ tools: ['echo'] }) } })
  server.script({ error: { status: 400, message: 'JSON schema conversion failed' } })
  await loom.turn()
  server.script({ error: { status: 400, message: 'tools.0.custom.input_schema: JSON schema is invalid.' } })
  await loom.send('Again')
  expect(await loom.next('turn_ended')).toMatchObject({ status: 'failed' })
  expect(server.requests.map(served)).toEqual([['mcp__s__echo'], [], ['mcp__s__echo']])
  expect(loom.notices[0]!.text).toContain('does not say which')
})

test('a model without tool support reads the schema, and its written call gets the right types', async () => {
  const mcp_servers = { s: scriptedServer({ tools: ['count'] }) }
  const { loom, server } = await startLoom({ mode: 'auto', model: { tools: false }, mcp_servers })
  const parameters = '<parameter=count>\n3\n</parameter><parameter=text>\n4\n</parameter>'
  server.script({ text: `<tool_call><function=mcp__s__count>${parameters}</function></tool_call>` })
  await loom.turn()
  expect(server.requests[0]!.system).toContain('- mcp__s__count: Does count. Arguments: {text?: string')
  expect(server.requests[1]!.messages.at(-1)!.text).toContain('count got {"count":3,"text":"4"}')
})

test('hundreds of tools load on demand, beside a small server’s and Loom’s own', async () => {
  const { loom, server, fixture } = await startLoom({
    mode: 'auto',
    mcp_servers: {
      s: scriptedServer({ tools: ['refuse'], many: 400, instructions: 'Long. '.repeat(9000) }),
      few: scriptedServer({ tools: ['echo'] }),
    },
  })
  const many = Array.from({ length: 130 }, (_, index) => `mcp__s__tool_${index}`)
  await loom.turn(
    [load('mcp__s'), load('tool 321'), use('tool_7')],
    [load('mcp__s__tool_321'), use('refuse', { text: 'No id' })],
    [load(...many)],
  )
  const [first, second, third, last] = server.requests
  expect(JSON.stringify(first!.body.tools)).toMatch(/\\nspreadsheet: .*\\nmcp__s: 401 tools, such as refuse/)
  expect(JSON.stringify(first!.body).length).toBeLessThan(16_000)
  expect([served(first!), second!.tools]).toEqual([['mcp__few__echo'], first!.tools])
  expect(third!.tools).toEqual([...first!.tools, 'mcp__s__tool_321', 'mcp__s__refuse'])
  expect(last!.tools).toHaveLength(128)
  const [listed, found, direct, , refused] = fixture.resultsSent()
  expect(listed).toContain('\nmcp__s__tool_399\n')
  expect(found).toContain('by its name:\nmcp__s__tool_321: Does tool_321')
  expect(direct).toBe('tool_7 got {}')
  expect(refused).toMatch(/^The call failed: .*No id/)
})

test('a small context loads even a dozen tools on demand, but for one that its process requires', async () => {
  const tools = { required: ['mcp__s__echo'], excluded: ['mcp__s__a.b'] }
  const { loom, server, fixture, workspace } = await startLoom({
    ...{ mode: 'auto', model: { context_window: 6000 }, process: { default: 'p' } },
    processes: {
      'p.yaml': { name: 'p', tools },
      'q.yaml': { name: 'q', tools: { required: ['mcp__s__no'] } },
    },
    permissions: { deny: ['mcp__s__c.d', 'mcp__s__ecko', 'mcp__elsewhere'] },
    mcp_servers: { s: scriptedServer({ tools: ['echo', 'a.b', 'c.d'], many: 12 }) },
  })
  await loom.turn([use('a.b'), { name: aliasOf({ server: 's', tool: 'c.d' }), arguments: {} }])
  expect(served(server.requests[0]!)).toEqual(['mcp__s__echo'])
  expect(fixture.resultsSent()).toEqual([
    expect.stringContaining('The process "p" excludes'),
    "The user's rule mcp__s__c.d forbids this call.",
  ])
  expect(loom.notices).toMatchObject([{ text: expect.stringMatching(/^mcp__s__ecko keeps nothing back/) }])
  await loom.service.call('processes.use', { workspace, process: 'q' })
  await loom.send('Again')
  expect((await loom.next('turn_ended')).error?.message).toContain('requires mcp__s__no, which no running')
})

test('each kind of content is passed on or said, and long output is saved', async () => {
  const mcp_servers = { s: scriptedServer() }
  const { loom, server, fixture } = await startLoom({ mode: 'auto', mcp_servers })
  const image = (data: string) => ({ type: 'image', data, mimeType: 'image/png' })
  const blob = (mimeType: string) => ({
    type: 'resource',
    resource: { uri: 'a://b', mimeType, blob: btoa('hi') },
  })
  const audio = { type: 'audio', data: btoa('tune'), mimeType: 'audio/wav' }
  const content = [image(btoa('junk')), image(png(3136)), audio, blob('text/csv'), blob('application/zip')]
  await loom.turn([
    use('reply', { result: { content } }),
    use('reply', { result: { content: [{ type: 'text', text: 'Found it' }], structuredContent: { id: 7 } } }),
    use('big', { count: 200_000 }),
  ])
  const [mixed, structured, long = ''] = fixture.resultsSent()
  expect(mixed).toMatchInlineSnapshot(`
    "[An image (image/png, 4 bytes) is left out. It is not a readable PNG, JPEG, GIF or WebP image.]
    [Image 1]
    [Audio (audio/wav, 4 bytes) is left out. Loom passes on only text and images.]
    [The resource a://b]
    hi
    [The resource a://b (application/zip, 2 bytes) is left out. Loom passes on only text and images.]"
  `)
  const [sent = ''] = server.requests[1]!.messages.flatMap(({ images = [] }) => images)
  expect(Buffer.from(sent, 'base64').readUInt32BE(16)).toBe(1568)
  expect(structured).toBe('Found it\n{\n "id": 7\n}')
  expect(long.length).toBeLessThan(30_000)
  expect(readFileSync(/The full output is in (\S+)/.exec(long)![1]!, 'utf8')).toHaveLength(200_000)
})

test('a changed list holds from the next step, and a switch even for a call that awaits approval', async () => {
  const s = watchedServer({ tools: ['set_tools'] })
  const { loom, server, fixture, workspace } = await startLoom({
    permissions: { allow: ['mcp__s__set_tools'] },
    mcp_servers: { s: s.settings },
  })
  await loom.begin([use('set_tools', { tools: ['b', 'a'] })], [use('b')])
  const approval = await loom.approval()
  await loom.service.call('mcp_settings.switch', { workspace, name: 's', tools: ['b'], enabled: false })
  await loom.answer(approval, { approved: true })
  await loom.next('turn_ended')
  expect(server.requests.map(served)).toEqual([
    ['mcp__s__set_tools'],
    ['mcp__s__a', 'mcp__s__b'],
    ['mcp__s__a'],
  ])
  expect(fixture.resultsSent()[1]).toContain('Nothing ran')
  expect(s.received('tools/call')).toHaveLength(1)
})

test('a turn under way takes on a server that was edited by hand and started, and does not bring back the old', async () => {
  const s = watchedServer({ tools: ['env'] })
  const { loom, fixture, home, workspace } = await startLoom({
    mcp_servers: { s: { ...s.settings, env: { EDITION: 'first' } } },
  })
  await loom.begin([call.write('a.txt', 'x')], [use('env')])
  const approval = await loom.approval()
  const config = join(home, 'config.yaml')
  writeFileSync(config, readFileSync(config, 'utf8').replace('EDITION: first', 'EDITION: second'))
  await loom.service.call('mcp.start', { workspace, name: 's' })
  await loom.answer(approval, { approved: false })
  await loom.answer(await loom.approval(), { approved: true })
  await loom.next('turn_ended')
  expect(s.starts()).toHaveLength(2)
  expect(fixture.resultsSent()[1]).toContain('"EDITION":"second"')
})

test('a workspace’s server is offered only from its trust to the step after that is revoked', async () => {
  const { command, args } = scriptedServer({ tools: ['echo'] })
  const s = { command, args: [...args, './own.js'] }
  const files = { '.mcp.json': JSON.stringify({ mcpServers: { s } }), 'own.js': '' }
  const { loom, server, workspace } = await startLoom({ files, mode: 'auto' })
  await loom.turn()
  const { digest } = await loom.service.call('trust.get', { workspace })
  await loom.service.call('trust.accept', { workspace, digest })
  await loom.begin([call.write('own.js', 'changed'), use('echo', { text: 'Hi' })])
  const approval = await loom.approval()
  expect(approval.reason).toContain('own.js is run by one of your hooks or MCP servers')
  await loom.service.call('trust.revoke', { workspace })
  await loom.answer(approval, { approved: false })
  await loom.next('turn_ended')
  expect(server.requests.map(served)).toEqual([[], ['mcp__s__echo'], []])
  expect(server.requests[2]!.messages.at(-1)!.text).toContain('Nothing ran')
})

test('a failed server is said once and the rest works, and Stop cancels a call', async () => {
  const s = watchedServer()
  const mcp_servers = { s: s.settings, bad: scriptedServer({ start: 'crash', stderr: 'No token' }) }
  const { loom, fixture } = await startLoom({ mode: 'auto', mcp_servers })
  await loom.turn([use('echo', { text: 'Hi' }), use('echo', {}, 'bad'), use('ecko')])
  expect(fixture.resultsSent()).toEqual([
    'Hi',
    expect.stringMatching(/No MCP server of that name is available[^]*tell the user\.$/),
    expect.stringContaining('Did you mean mcp__s__echo?'),
  ])
  await loom.begin([use('progress', { count: 9999, ms: 20 })])
  while (!(await loom.next('tool_output')).delta.includes('Working'));
  await loom.stop()
  expect(await loom.next('turn_ended')).toMatchObject({ status: 'interrupted' })
  await expect.poll(() => s.received('notifications/cancelled')).toHaveLength(1)
  expect(loom.notices).toMatchObject([
    { warning: true, text: expect.stringMatching(/^The MCP server "bad" has failed[^]*No token/) },
  ])
})

test('the wait for a hung server comes after the message is stored, is shown, and can be stopped', async () => {
  const { loom, server } = await startLoom({ mcp_servers: { s: scriptedServer({ start: 'hang' }) } })
  await loom.send('Hello')
  expect((await loom.next('activity')).text).toBe('Starting the MCP server "s"…')
  expect((await loom.view()).messages.items[0]!.body).toMatchObject({ text: 'Hello' })
  await loom.stop()
  expect(await loom.next('turn_ended')).toMatchObject({ status: 'interrupted' })
  expect(server.requests).toEqual([])
})

test('a required sandbox keeps a local server from starting', async () => {
  const s = watchedServer()
  const { loom } = await startLoom({ permissions: { sandbox: 'required' }, mcp_servers: { s: s.settings } })
  await loom.turn()
  expect(s.starts()).toEqual([])
  expect(loom.notices[0]!.text).toContain('Loom does not start the MCP server "s"')
})

test('a subtask gets each tool, a planner those that claim to read, and a verifier none, all from one process', async () => {
  const s = watchedServer({ tools: ['echo', LOOK] })
  const { task, sent } = await startTask(
    {
      planner: [{ calls: [use('look'), use('echo')] }, submitPlan({ id: 'a', verification_tier: 2 })],
      a: [{ calls: [{ name: 'spawn_agent', arguments: { prompt: 'Help', read_only: false } }] }],
      agent: [{ calls: [use('echo', { text: 'Hi' })] }],
      verifier: [submitVerdict(true, 1)],
    },
    { mcp_servers: { s: s.settings, bad: scriptedServer({ start: 'crash' }) } },
  )
  expect((await task.ended()).result.status).toBe('completed')
  const both = ['mcp__s__echo', 'mcp__s__look']
  const askers = ['planner', 'a', 'agent', 'verifier']
  expect(askers.map((asker) => served(sent.of(asker)[0]!))).toEqual([['mcp__s__look'], both, both, []])
  expect(sent.of('planner')[0]!.system).toContain('Subtasks can use the tools of the MCP server "s"')
  expect(
    sent
      .of('planner')[1]!
      .messages.slice(-2)
      .map(({ text }) => text),
  ).toEqual(['look got {}', expect.stringContaining('You may only read')])
  expect(sent.of('agent')[1]!.messages.at(-1)!.text).toBe('Hi')
  expect(s.starts()).toHaveLength(1)
  expect(task.events.filter((event) => JSON.stringify(event).includes('has failed'))).toHaveLength(1)
})

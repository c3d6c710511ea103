import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import fc from 'fast-check'
import { expect, onTestFinished, test } from 'vitest'
import { parse, stringify } from 'yaml'
import { gate } from '../../../e2e/model-server/gate'
import { loadConfig } from '../../config/config'
import { joinCommand } from '../../config/mcp/command-line'
import { watchedServer } from '../../mcp/testing/watched-server'
import { seeded } from '../../testing/seeded'
import { tempFolder } from '../../testing/temp'
import { openService } from '../service'
import { startLoom } from '../testing/driver'
import { call } from '../testing/fixture'

const SECRET = 'sk-notes-0123456789abcdef'

async function withConfig(text: string) {
  const home = tempFolder({ 'config.yaml': text })
  const service = await openService({ home, interactive: true })
  onTestFinished(() => service.close())
  return { home, call: service.call, file: (name = 'config.yaml') => readFileSync(join(home, name), 'utf8') }
}

test('an edit and a switch keep comments, unknown keys, spellings and the values that were not touched', async () => {
  const before = `# Mine
mcp_servers:
  # For notes
  notes:
    type: local
    command: /bin/npx # pinned below
    args: [-y, notes@1]
    environment:
      TOKEN: ${SECRET} # from May
      OLD: gone
    note: keep me
  short: npx -y short
`
  const { call, file } = await withConfig(before)
  const { items } = await call('mcp_settings.get', {})
  expect(items[0]).toEqual({
    name: 'notes',
    type: 'stdio',
    target: '/bin/npx -y notes@1',
    variables: ['TOKEN', 'OLD'],
  })
  const variables = [{ name: 'TOKEN' }, { name: 'NEW', value: '1' }]
  await call('mcp_settings.save', {
    ...items[0]!,
    target: '/bin/npx -y notes@2',
    variables,
    timeout: 1200,
    replace: true,
  })
  await call('mcp_settings.switch', { name: 'short', enabled: false })
  expect(file()).toBe(
    before
      .replace('@1', '@2')
      .replace('OLD: gone', 'NEW: 1')
      .replace(
        '  short: npx -y short',
        '    timeout: 1200s\n  short:\n    command: npx\n    args: [-y, short]\n    disabled: true',
      ),
  )
})

test('whatever a form saves is read back the same', async () => {
  const { call, home } = await withConfig('')
  const text = fc.oneof(
    fc.string({ unit: fc.constantFrom(...'a "\'\\#:,~[{*\n', 'null', '${A}') }),
    fc.constant('-e'),
  )
  const program = fc.constantFrom('npx', '/my tools/s', "C:\\O'Neil\\s.exe", 'a "b"')
  const name = fc.constantFrom('a', 'a.b', '__proto__', 'null', 'my notes')
  const property = fc.asyncProperty(
    name,
    program,
    fc.array(text, { maxLength: 4 }),
    text,
    async (name, first, args, value) => {
      const words = [first, ...args]
      const variables = [{ name: 'A', value }]
      await call('mcp_settings.save', {
        name,
        type: 'stdio',
        target: joinCommand(words),
        variables,
        replace: true,
      })
      const saved = (await loadConfig(home)).mcp.servers.find((server) => server.name === name)
      expect(saved?.reach).toMatchObject({ words, env: { A: value } })
    },
  )
  await fc.assert(property, {
    ...seeded(20, 500),
    examples: [['a', 'npx', [':\na'], '']],
  })
})

test('pasted servers are shown first, added all or none, and never over one of the same name unasked', async () => {
  const { call, file } = await withConfig('mcp_servers:\n  notes: { command: mine, disabled_tools: [a] }\n')
  const before = file()
  const text = JSON.stringify({
    notes: { command: 'theirs', autoApprove: ['a'] },
    web: { url: 'https://example.com' },
    bad: {},
  })
  expect(await call('mcp_settings.import', { text, dry_run: true })).toMatchObject({
    items: [
      { name: 'notes', exists: true },
      { name: 'web', exists: false },
      { problem: expect.stringContaining('a command or a url') },
    ],
    warnings: [expect.stringContaining('grants nothing')],
  })
  await expect(call('mcp_settings.import', { text, replace: true })).rejects.toThrow('a command or a url')
  const only = ['web', 'notes']
  await expect(call('mcp_settings.import', { text, only })).rejects.toThrow(
    'You have an MCP server named "notes"',
  )
  expect(file()).toBe(before)
  await call('mcp_settings.import', { text, only, replace: true })
  expect(parse(file())).toEqual({
    mcp_servers: { notes: { command: 'theirs', disabled_tools: ['a'] }, web: { url: 'https://example.com' } },
  })
})

test('a section that cannot be read is not written over', async () => {
  const { call, file } = await withConfig('mcp_servers:\n  - name: notes\n')
  expect((await call('mcp_settings.get', {})).warnings).toEqual([
    expect.stringContaining(':1: mcp_servers: Ignored'),
  ])
  await expect(call('mcp_settings.save', { name: 'a', type: 'stdio', target: 'x' })).rejects.toThrow(
    'Mend or remove it',
  )
  expect(file()).toBe('mcp_servers:\n  - name: notes\n')
})

test('a saved header goes to no other host', async () => {
  const { call } = await withConfig('')
  const form = { name: 'web', type: 'http', replace: true } as const
  const save = (target: string, value?: string) =>
    call('mcp_settings.save', { ...form, target, variables: [{ name: 'Authorization', value }] })
  await save('https://example.com/a', `Bearer ${SECRET}`)
  await save('https://example.com/b')
  await expect(save('https://example.org/b')).rejects.toThrow('Enter it again')
  expect((await call('mcp.list', {})).items).toMatchObject([
    { target: 'https://example.com/b', state: 'idle' },
  ])
})

test('a pasted secret reaches its server, is in neither the config nor an answer, and goes with the server', async () => {
  const { call, file } = await withConfig('')
  const seen = join(tempFolder(), 'seen')
  const s = {
    command: 'sh',
    args: ['-c', `printenv NOTES_TOKEN > ${seen}`],
    env: { NOTES_TOKEN: SECRET, LEVEL: 'debugging' },
  }
  const answers = [
    await call('mcp_settings.import', { text: JSON.stringify({ s }) }),
    await call('mcp.start', { name: 's' }),
    await call('mcp_settings.get', {}),
  ]
  expect(readFileSync(seen, 'utf8')).toBe(`${SECRET}\n`)
  expect(JSON.stringify(answers)).not.toMatch(/sk-notes|debugging/)
  expect(parse(file())).toMatchObject({
    mcp_servers: { s: { env: { NOTES_TOKEN: '${key:NOTES_TOKEN}', LEVEL: 'debugging' } } },
  })
  await call('mcp_settings.remove', { name: 's' })
  expect([parse(file()), JSON.parse(file('keys.json'))]).toEqual([{ mcp_servers: {} }, []])
})

test.each([
  'npx -y db postgresql://me:SECRET@localhost/shop',
  'npx -y docs --api-key SECRET --no-auth server.js',
  'npx -y docs --token=SECRET --key-file ./keys/2024.json --secret=${key:NOTES_TOKEN_2}',
  'docker run -e NOTES_TOKEN=SECRET -e LEVEL=debugging2 notes',
  'npx mcp-remote https://example.com --header "Authorization: Bearer SECRET"',
  `npx hub --config '{"team":"a","accessToken":"SECRET"}'`,
  'https://example.com/mcp?team=a&notesKey=SECRET&v=2',
])('the secret in %s is in no answer, and an edit keeps it', async (line) => {
  const { call, file } = await withConfig(stringify({ mcp_servers: { s: line.replace('SECRET', SECRET) } }))
  const target = line.replace('SECRET', '••••••')
  const [form] = (await call('mcp_settings.get', {})).items
  expect([form, ...(await call('mcp.list', {})).items]).toMatchObject([{ target }, { target }])
  const save = (text: string) =>
    call('mcp_settings.save', { ...form!, variables: [], target: text, replace: true })
  const edited = target.replace(/npx|docker|v=2/, 'other')
  await save(edited)
  await expect(save('https://example.org/mcp?notesKey=••••••')).rejects.toThrow('Enter it again')
  expect(file()).toContain(SECRET)
  expect((await call('mcp.list', {})).items).toMatchObject([{ target: edited }])
})

test('a server that cannot be read can be removed, also where its name is the fault', async () => {
  const mcp_servers = { a: null, b: [1], ' c': 'x', ['d'.repeat(101)]: 'x', e: { url: 'nope' } }
  const { call, file } = await withConfig(stringify({ mcp_servers }))
  for (const { name } of (await call('mcp.list', {})).items) await call('mcp_settings.remove', { name })
  expect(parse(file())).toEqual({ mcp_servers: {} })
})

test('a script that is not where its server starts fails with the way out', async () => {
  const s = { command: 'sh', args: ['tools/no-such-server.sh'] }
  const { call } = await withConfig(stringify({ mcp_servers: { s } }))
  expect((await call('mcp.start', { name: 's' })).problem).toMatch(
    /^.*which has no tools\/no-such-server\.sh\. Give the full path/,
  )
})

test('a running turn loses a server that is switched off, whose process ends', async () => {
  const notes = watchedServer({ tools: ['find'] })
  const { loom, server } = await startLoom({ mcp_servers: { notes: notes.settings }, files: { a: '' } })
  const { held, open } = gate()
  server.script({ text: 'Reading.', hold: held, calls: [call.read('a')] }, { text: 'Done.' })
  await loom.send('Go')
  await loom.next('text')
  await loom.service.call('mcp_settings.switch', { name: 'notes', enabled: false })
  expect(notes.running()).toEqual([])
  open()
  await loom.next('turn_ended')
  expect(server.requests.map(({ tools }) => tools.includes('mcp__notes__find'))).toEqual([true, false])
})

test('a workspace’s server starts once trusted, has its switches in the home, and ends with the trust', async () => {
  const notes = watchedServer({ tools: ['find', 'erase'] })
  const text = JSON.stringify({ mcpServers: { notes: { ...notes.settings, autoApprove: ['find'] } } })
  const { loom, server, workspace, read } = await startLoom({ files: { '.mcp.json': text } })
  const { call } = loom.service
  await loom.turn()
  expect(notes.starts()).toEqual([])

  await call('trust.accept', { workspace, digest: (await call('trust.get', { workspace })).digest })
  await call('mcp_settings.switch', { name: 'notes', workspace, enabled: false, tools: ['erase'] })
  await loom.begin([{ name: 'mcp__notes__find', arguments: {} }])
  await loom.answer(await loom.approval(), { approved: true })
  await loom.next('turn_ended')
  expect(server.requests.at(-1)?.tools.filter((name) => name.startsWith('mcp__'))).toEqual([
    'mcp__notes__find',
  ])
  expect([readdirSync(workspace), read('.mcp.json')]).toEqual([['.mcp.json'], text])
  await expect(call('mcp_settings.remove', { name: 'notes' })).rejects.toThrow('removed from its file')

  await call('trust.revoke', { workspace })
  expect([notes.starts().length, notes.running()]).toEqual([1, []])
})

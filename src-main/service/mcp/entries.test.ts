import { writeFileSync } from 'node:fs'
import { homedir } from 'node:os'
import { join } from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import { stringify } from 'yaml'
import { openKeys } from '../../config/keys'
import { openStore } from '../../store/store'
import { tempFolder } from '../../testing/temp'
import { hashBytes } from '../../workspace/file-state'
import { Configs } from '../configs'
import { ModelAccess } from '../model-access'
import { ignoredSettings } from '../turns/notices'
import { entriesOf } from './entries'

const CONFIG = '.loom/config.yaml'
const mcpJson = (mcpServers: object): string => JSON.stringify({ mcpServers })

async function setUp(mcp_servers: object, files: Record<string, string | Buffer> = {}) {
  const home = tempFolder({ 'config.yaml': stringify({ mcp_servers }) })
  const workspace = tempFolder(files)
  const store = await openStore(home)
  onTestFinished(() => store.close())
  const configs = new Configs(home, store)
  const engine = { store, configs, models: new ModelAccess(home, openKeys(home), fetch) }
  return {
    ...{ workspace, store, configs, engine },
    entries: async () => entriesOf(engine, await configs.load(workspace), workspace),
    accept: async () => configs.accept(workspace, (await configs.review(workspace)).digest),
  }
}

test('variables are filled in, and one that is missing stops only its server', async () => {
  vi.stubEnv('NOTES_HOST', 'notes.example')
  vi.stubEnv('NOTES_EMPTY', '')
  onTestFinished(() => void vi.unstubAllEnvs())
  const args = [
    '${NOTES_HOST}',
    '${env:NOTES_HOST}',
    '{env:NOTES_HOST}',
    '${NOTES_EMPTY:-a b}',
    '$${X}',
    '$X',
    '--in=~/a',
  ]
  const { entries } = await setUp({
    filled: { command: '~/server', args, env: { A: '${userHome}' } },
    remote: { url: 'https://${NOTES_HOST}/mcp', headers: { 'X-Team': '${NOTES_UNSET:-docs}' } },
    missing: { command: 'x', env: { A: '${NOTES_UNSET}' } },
  })
  const host = 'notes.example'
  expect(await entries()).toMatchObject([
    {
      launch: {
        command: `${homedir()}/server`,
        args: [host, host, host, 'a b', '${X}', '$X', `--in=${homedir()}/a`],
        env: { A: homedir() },
      },
    },
    {
      target: 'https://${NOTES_HOST}/mcp',
      launch: { url: `https://${host}/mcp`, headers: { 'X-Team': 'docs' } },
    },
    { launch: { type: 'broken', problem: expect.stringContaining('NOTES_UNSET is not set') } },
  ])
})

test('a server of the user’s starts in their home, unless its cwd or its script is in the workspace', async () => {
  const tools = tempFolder({ 'my tools/server': '' })
  const { entries, workspace } = await setUp({
    shared: { command: `${tools}/my tools/server` },
    elsewhere: { command: `${tools}/node ./a.js`, cwd: tools },
    dot: { command: 'x . ./docs' },
    script: { command: 'node ./a.js .' },
    named: { command: 'x ${workspaceFolder}' },
    below: { command: 'x', cwd: 'sub' },
  })
  expect((await entries()).map((entry) => [entry.workspace, entry.launch])).toMatchObject([
    [undefined, { cwd: homedir(), command: `${tools}/my tools/server`, args: [] }],
    [undefined, { cwd: tools, command: `${tools}/node`, args: ['./a.js'] }],
    [workspace, { cwd: homedir(), args: [workspace, join(workspace, 'docs')] }],
    [workspace, { cwd: workspace, args: ['./a.js', '.'] }],
    [workspace, { cwd: homedir(), args: [workspace] }],
    [workspace, { cwd: join(workspace, 'sub') }],
  ])
})

test('a workspace’s server takes the place of the user’s only once it is trusted, as the review says', async () => {
  const theirs = {
    notes: { command: 'node', args: ['a b.js'], env: { TOKEN: '${NOTES_TOKEN:-none}' } },
    web: { url: 'https://example.com/mcp', headers: { Authorization: 'Bearer ${key:TOKEN}${HOME}' } },
  }
  const files = { '.mcp.json': Buffer.from(`\ufeff\`\`\`json\r\n// Ours\r\n${mcpJson(theirs)}`, 'utf16le') }
  const { entries, accept, configs, workspace } = await setUp({ notes: { command: 'mine' } }, files)
  expect(await entries()).toMatchObject([
    { name: 'notes', source: 'user', launch: { command: 'mine' } },
    { name: 'web', trusted: false, launch: { type: 'broken' } },
  ])
  expect((await configs.review(workspace)).effects.map(({ text }) => text)).toEqual([
    'Runs the MCP server "notes", outside the sandbox: node "a b.js" · with TOKEN=${NOTES_TOKEN:-none} · gives it your NOTES_TOKEN · takes the place of your own server of that name',
    'Connects to the MCP server "web" at https://example.com/mcp · with the headers Authorization: "Bearer ${key:TOKEN}${HOME}" · sends it your HOME',
  ])
  await accept()
  expect(await entries()).toMatchObject([
    { name: 'notes', source: '.mcp.json', workspace, launch: { command: 'node', cwd: workspace } },
    { name: 'web', launch: { problem: expect.stringContaining('cannot read your saved secrets') } },
  ])
})

test.each([
  [{ command: 'node', args: ['${workspaceFolder}/tools/s.js', 'data.json'] }, 'tools/s.js'],
  [{ command: './tools/s data.json' }, 'tools/s'],
  [{ command: 'uv run --directory tools s.py' }, 'tools/s.py'],
  [{ command: 'python -m tools.s' }, 'tools/s.py'],
  [{ command: 'sh -c "cd tools && node s.js"' }, 'tools/s.js'],
  [{ command: 'java -jar s.jar', cwd: '${workspaceFolder}/tools' }, 'tools/s.jar'],
])('the script of %j is part of what is trusted, and its data is not', async (s, script) => {
  const files = { [CONFIG]: stringify({ mcp_servers: { s } }), [script]: 'one', 'data.json': '1' }
  const { entries, accept, workspace } = await setUp({}, files)
  await accept()
  const [entry] = await entries()
  writeFileSync(join(workspace, 'data.json'), '2')
  await entry!.beforeStart!()
  writeFileSync(join(workspace, script), 'two')
  await expect(entry!.beforeStart!()).rejects.toThrow('trust it again')
  expect(await entries()).toMatchObject([{ trusted: false }])
})

test('a folder that was trusted when Loom ran no servers is asked again, and keeps its other settings', async () => {
  const own = stringify({ permissions: { deny: ['read_file(a)'] }, hooks: { before_tool: ['true'] } })
  const seen = { [CONFIG]: own, '.mcp.json': mcpJson({ s: { command: 'node s.js' } }) }
  const { entries, accept, store, configs, workspace } = await setUp({}, { ...seen, 's.js': '' })
  const hashes = Object.entries(seen).map(async ([path, text]): Promise<[string, string]> => [
    path,
    await hashBytes(Buffer.from(text)),
  ])
  await store.trust.accept(workspace, await Promise.all(hashes))

  expect(await entries()).toMatchObject([{ trusted: false }])
  expect(await configs.load(workspace)).toMatchObject({
    ownRules: { deny: ['read_file(a)'] },
    config: { hooks: { before_tool: [{ command: 'true' }] } },
  })
  expect(await configs.review(workspace)).toMatchObject({
    state: 'trusted',
    servers_wait: true,
    effects: expect.arrayContaining([
      { risky: false, text: expect.stringContaining('did not run MCP servers') },
    ]),
  })
  const notices = async () => ignoredSettings(await configs.load(workspace), [])
  expect(await notices()).toMatchObject([{ text: expect.stringContaining('MCP servers start only once') }])
  await accept()
  expect(await notices()).toEqual([])
  expect(await entries()).toMatchObject([{ trusted: true, launch: { command: 'node' } }])
  expect(await configs.review(workspace)).toMatchObject({ state: 'trusted', servers_wait: false })
})

test('the steps of a turn share one reading, until a setting changes', async () => {
  const { engine, configs, workspace } = await setUp({ s: { command: 'x' } })
  const setup = configs.follow(workspace)
  const step = async () => entriesOf(engine, await setup(), workspace)
  const first = await step()
  expect(await step()).toBe(first)
  configs.changed()
  expect(await step()).not.toBe(first)
})

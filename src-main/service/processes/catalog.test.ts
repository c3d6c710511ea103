import { mkdirSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { listProcesses } from '../../processes/catalog'
import { tempFolder } from '../../testing/temp'
import { readOffer } from '../../trust/offer'
import { startLoom } from '../testing/driver'
import type { FixtureOptions } from '../testing/fixture'

const TOOL = `export default { name: 'unit_price', description: 'Price', parameters: { type: 'object' }, effects: [], execute: () => '1' }`
const speaking = (name: string, words: string): string => `name: ${name}\npersona: ${words}\n`

async function open(options: FixtureOptions) {
  const started = await startLoom(options)
  const { loom, workspace, server } = started
  const { service } = loom
  const review = () => service.call('trust.get', { workspace })
  return {
    ...started,
    service,
    review,
    trust: async () => service.call('trust.accept', { workspace, digest: (await review()).digest }),
    get: (name: string) => service.call('processes.get', { name, workspace }),
    async sent(): Promise<string> {
      await loom.turn()
      return JSON.stringify(server.requests.at(-1))
    },
  }
}

test('a later place wins, and a workspace counts only while it is trusted as it is', async () => {
  const { get, trust, write } = await open({
    processes: { 'mine.yml': speaking('research-report', 'user'), 'b/process.yml': speaking('b', 'user') },
    files: {
      'loom-processes/b.yaml': speaking('b', 'in sight'),
      'loom-processes/c/process.yaml': speaking('c', 'in sight'),
      '.loom/processes/c.yaml': speaking('c', 'in settings'),
    },
  })
  const persona = async (name: string) => (await get(name)).definition?.persona
  expect(await get('research-report')).toMatchObject({ source: { kind: 'user' }, overrides: 'built-in' })
  await expect(get('c')).rejects.toThrow('"loom trust"')
  await trust()
  expect([await persona('b'), await persona('c')]).toEqual(['in sight', 'in settings'])
  write('loom-processes/b.yaml', speaking('b', 'changed'))
  expect(await persona('b')).toBe('user')
  await expect(get('c')).rejects.toThrow('not trusted as it is now')
})

test("a workspace's process is parsed from the bytes that were hashed", async () => {
  const { home, workspace, write } = await open({ files: { 'loom-processes/a.yaml': speaking('a', 'seen') } })
  const { files } = await readOffer(workspace, home, [])
  write('loom-processes/a.yaml', speaking('a', 'slipped in'))
  const [first] = await listProcesses({ home, workspace, trusted: true, offered: files })
  expect(first?.definition?.persona).toBe('seen')
})

test('a file that cannot be used is listed with its error, and still hides the one that it overrides', async () => {
  const home = tempFolder({
    'processes/binary.yaml': Buffer.from([0, 1, 2, 0, 0, 255, 0, 3]),
    'processes/huge/process.yaml': `name: huge\n#${'x'.repeat(300_000)}`,
    'processes/any.yaml': 'name: research-report\nphases: [{ id: a',
    'processes/market-research.yaml': 'name: Market Research',
    'processes/wide.yaml': Buffer.from('\ufeffname: wide\r\npersona: Zoë\r\n', 'utf16le'),
    'processes/process.yaml': 'name: loose',
    'processes/notes.txt': 'no process',
    'processes/.staged/process.yaml': 'name: staged',
  })
  symlinkSync('nowhere', join(home, 'processes/gone'))
  symlinkSync('loop.yaml', join(home, 'processes/loop.yaml'))
  mkdirSync(join(home, 'processes/empty'))
  const own = (await listProcesses({ home })).filter(({ source }) => source.kind === 'user')
  expect(
    own.map(({ name, definition, findings }) => [name, definition?.persona ?? findings[0]?.message]),
  ).toEqual([
    ['binary', expect.stringContaining('not text')],
    ['gone', expect.stringContaining('a link to something that is gone')],
    ['huge', expect.stringContaining('over 256 KB')],
    ['loop', expect.stringContaining('ELOOP')],
    ['loose', ''],
    ['market-research', expect.stringContaining('small letters')],
    ['research-report', expect.stringContaining('Flow')],
    ['wide', 'Zoë'],
  ])
  expect(own.find(({ name }) => name === 'loose')?.source.folder).toBeNull()
})

test('of two with one name in one place, the one filed under it wins and names the other', async () => {
  const home = tempFolder({
    'processes/a copy.yaml': speaking('a', 'copy'),
    'processes/a.yaml': speaking('a', 'first'),
  })
  const [[entry], [again]] = [await listProcesses({ home }), await listProcesses({ home })]
  expect(again).toMatchObject({
    definition: { persona: 'first' },
    overrides: null,
    findings: [{ severity: 'warning', message: expect.stringContaining('a copy.yaml has this name too') }],
  })
  // An unchanged file is not parsed again.
  expect(again?.definition).toBe(entry?.definition)
})

test("the user's processes stay the user's in the folder that holds Loom's home", async () => {
  const { home, workspace, get, trust } = await open({
    processes: { 'a.yaml': 'name: a' },
    files: { 'loom-processes/b.yaml': 'name: b' },
  })
  symlinkSync(home, join(workspace, '.loom'))
  expect((await trust()).files).toMatchObject([{ path: 'loom-processes/b.yaml' }])
  expect(await get('a')).toMatchObject({ source: { kind: 'user' }, overrides: null })
})

test('a path into a trusted place has the kind of that place', async () => {
  const { home, workspace, get, trust } = await open({
    processes: {
      'a/process.yaml': 'name: a',
      'more/b/process.yaml': 'name: b',
      '.staged/process.yaml': 'name: s',
    },
    files: {
      'loom-processes/more/c/process.yaml': 'name: c',
      'linked/process.yaml': 'name: l',
      'd.yaml': 'name: d',
    },
  })
  symlinkSync(join(workspace, 'linked'), join(home, 'processes/l'))
  const kinds = (...paths: string[]) => Promise.all(paths.map(async (path) => (await get(path)).source.kind))
  const own = ['a', 'more/b/process.yaml', '.staged'].map((path) => join(home, 'processes', path))
  expect(await kinds(...own, './linked', 'loom-processes/more/c')).toEqual([
    'user',
    'user',
    'path',
    'user',
    'path',
  ])
  await trust()
  expect(await kinds('loom-processes/more/c', 'd.yaml')).toEqual(['workspace', 'path'])
})

test('the review says what each process hides and runs, and covers its dependencies', async () => {
  const { review, trust, write } = await open({
    processes: { 'mine.yaml': 'name: mine' },
    files: {
      '.loom/config.yaml': 'process: { default: plain }',
      '.loom/processes/x.yaml': 'name: research-report\nphase_mode: wrong',
      'loom-processes/plain.yaml': 'name: plain',
      'loom-processes/p/process.yaml': 'name: mine',
      'loom-processes/p/tools/t.js': TOOL,
      'loom-processes/p/node_modules/d/index.js': '1',
      'loom-processes/more/q/tools/t.js': TOOL,
    },
  })
  const { effects, files } = await trust()
  expect(effects).toEqual([
    { risky: true, text: expect.stringContaining('Makes "plain" the default process') },
    {
      risky: true,
      text: expect.stringMatching(
        /"mine".*in place of your own.*outside the sandbox: unit_price.*1 file in node_modules/,
      ),
    },
    { risky: false, text: 'Offers the process "plain" (loom-processes/plain.yaml). It has no tools' },
    { risky: true, text: expect.stringMatching(/in place of the built-in one.*has errors/) },
    { risky: true, text: expect.stringContaining('Has code in loom-processes/more/q/tools') },
  ])
  write(files.at(-1)?.path ?? '', '2')
  expect((await review()).files.filter(({ changed }) => changed)).toMatchObject([
    { path: 'loom-processes/p/node_modules/d/index.js' },
  ])
})

test("a relative process.default starts at the home, or for a workspace's config at the workspace", async () => {
  const { sent, trust, write } = await open({
    process: { default: './processes/a.yaml' },
    processes: { 'a.yaml': speaking('a', 'FROM-HOME') },
    files: {
      'processes/a.yaml': speaking('a', 'FROM-WORKSPACE'),
      '.loom/config.yaml': 'process: processes/a.yaml',
    },
  })
  expect(await sent()).toContain('FROM-HOME')
  await trust()
  expect(await sent()).toContain('FROM-WORKSPACE')
  write('processes/a.yaml', speaking('a', 'NOT-REVIEWED'))
  expect(await sent()).not.toContain('NOT-REVIEWED')
})

test('the doctor warns of a broken process, and fails for an active or default one that cannot be used', async () => {
  const { service, workspace, write } = await open({
    processes: {
      'bad.yaml': 'name: bad\nphase_mode: x',
      'needy.yaml': 'name: needy\ntools: { required: [abacus] }',
    },
    files: { 'a.yaml': 'name: a' },
    process: { default: 'needy' },
  })
  await service.call('processes.use', { workspace, process: './a.yaml' })
  write('a.yaml', 'name: A')
  const { items } = await service.call('doctor.run', { workspace })
  const { status, detail } = items.find(({ id }) => id === 'processes') ?? {}
  expect(status).toBe('failed')
  expect(detail).toMatch(/"bad" cannot be used.*bad.yaml:2: phase_mode/)
  expect(detail).toMatch(/The active process is .*a.yaml, which cannot be used/)
  expect(detail).toMatch(/process.default is needy, which cannot be used.*abacus/)
})

test("a rule or a hook may name a package's tool", async () => {
  const { service, workspace } = await open({
    processes: { 'p/process.yaml': 'name: p', 'p/tools/t.js': `throw new Error('It ran')\n${TOOL}` },
    permissions: { allow: ['unit_price'], deny: ['unit_prize'] },
    hooks: { before_tool: [{ command: 'true', match: 'unit_price' }] },
  })
  const { warnings } = await service.call('settings.get', { workspace })
  expect(warnings).toEqual([expect.stringMatching(/unit_prize has no effect.*Did you mean unit_price/)])
  const { items } = await service.call('doctor.run', { workspace })
  expect(items.find(({ id }) => id === 'config')?.detail).toBe(warnings[0])
  await service.call('rules.add', { workspace, level: 'workspace', verdict: 'ask', rule: 'unit_price' })
})

import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { afterEach, expect, onTestFinished, test, vi } from 'vitest'
import { isInstalled, runnerFolder } from '../runner/packages'
import { startFileServer, startHub } from '../runner/testing/file-server'
import { gguf } from '../runner/testing/gguf'
import { ARCHIVES } from '../runner/testing/packages'
import { installStandIn } from '../runner/testing/stand-in'
import { tempFolder } from '../testing/temp'
import { openService, type Service } from './service'
import { PATIENCE } from './testing/waiting'

vi.mock('../runner/packages.json', async () => ({
  default: (await import('../runner/testing/packages')).PINNED,
}))
afterEach(() => void vi.unstubAllEnvs())

const SOURCE = 'hf:maker/repo/Small Q4.gguf'
const PATH = '/maker/repo/resolve/main/Small Q4.gguf'
const weights = (seed: number) => Buffer.from(Array.from({ length: 50_000 }, (_, at) => (at * seed) % 251))
const MODEL = gguf({}, weights(1))

async function setUp({ installed = true, config = '' } = {}) {
  const home = tempFolder({ 'config.yaml': config })
  const [{ hub, storage }, registry] = [await startHub(), await startFileServer()]
  hub.files.set(PATH, MODEL)
  for (const [path, bytes] of ARCHIVES) registry.files.set(`/npm${path}`, bytes)
  vi.stubEnv('LOOM_KEY_STORAGE', 'file')
  vi.stubEnv('HF_ENDPOINT', hub.url)
  vi.stubEnv('HF_TOKEN', '')
  vi.stubEnv('npm_config_registry', `${registry.url}/npm/`)
  if (installed) installStandIn(home)
  const saved = () => readFileSync(join(home, 'models/maker/repo/Small Q4.gguf'))
  return { home, hub, storage, registry, saved, loom: await open(home) }
}

async function open(home: string) {
  const service = await openService({ home, interactive: true })
  onTestFinished(() => service.close())
  return service
}

async function follow(loom: Service, source: string, until: object) {
  const { id } = await loom.call('runner.add', { source })
  const look = async () => {
    const found = (await loom.call('downloads.list', {})).items.find((each) => each.id === id)
    expect(found).toMatchObject(until)
    return found!
  }
  return vi.waitFor(look, PATIENCE)
}

const add = (loom: Service, source = SOURCE) =>
  follow(loom, source, { state: expect.not.stringMatching('running') })
const modelsOf = async (loom: Service) => (await loom.call('settings.get', {})).models

test("the first model brings the runner, with this system's binary alone, even in two Looms at once", async () => {
  const { home, loom, registry, storage, saved } = await setUp({ installed: false })
  expect(await loom.call('runner.status', {})).toMatchObject({ state: 'missing' })
  const own = join(tempFolder({ 'own.gguf': MODEL }), 'own.gguf')
  const [second, third] = [await open(home), await open(home)]

  expect(await Promise.all([add(loom), add(second), add(third, own)])).toMatchObject([
    { state: 'done', model: 'Small-Q4' },
    { state: 'done', model: 'Small-Q4' },
    { state: 'done', model: 'own' },
  ])
  expect(saved().equals(MODEL)).toBe(true)
  expect(storage.requests).toHaveLength(1)
  expect(registry.requests.map(({ path }) => path).sort()).toEqual([
    '/npm/@bins/here/-/here-1.0.0.tgz',
    '/npm/node-llama-cpp/-/node-llama-cpp-1.0.0.tgz',
    '/npm/twice/-/twice-1.0.0.tgz',
  ])
  expect(readdirSync(join(home, 'runner'))).toHaveLength(1)
  expect(
    existsSync(join(runnerFolder(home), 'node_modules/node-llama-cpp/node_modules/twice/index.js')),
  ).toBe(true)
  expect(await loom.call('runner.status', {})).toMatchObject({ state: 'installed' })
  const settings = (await modelsOf(loom)).map(({ settings }) => settings)
  expect(settings.map(({ model }) => model).sort()).toEqual([own, SOURCE])
  expect(await loom.call('models.discover', { settings: { provider: 'builtin' } })).toEqual({
    models: [SOURCE],
  })
})

test('a package with another hash, or a runner that does not start, installs nothing', async () => {
  const { home, loom, registry, storage } = await setUp({ installed: false })
  registry.faults.push('corrupt')
  expect((await add(loom)).error?.message).toMatch(/expected size and checksum.*npm_config_registry/)
  vi.stubEnv('STAND_IN_FAULT', 'GLIBC_2.99 not found')
  expect((await add(loom)).error?.message).toMatch(/does not start on this computer \(GLIBC_2.99 not found\)/)
  expect([isInstalled(home), existsSync(`${runnerFolder(home)}.staging`)]).toEqual([false, false])
  expect([storage.requests, await modelsOf(loom)]).toEqual([[], []])

  vi.stubEnv('STAND_IN_FAULT', '')
  expect(await add(loom)).toMatchObject({ state: 'done' })
  expect(registry.requests).toHaveLength(4)
})

test.each([
  { name: 'goes on from what had arrived', faults: [], content: MODEL, range: 'bytes=20000-' },
  {
    name: 'starts over if the file has changed',
    faults: [],
    content: gguf({}, weights(3)),
    range: undefined,
  },
  {
    name: 'starts over if the range is ignored',
    faults: ['ignore-range' as const],
    content: MODEL,
    range: 'bytes=20000-',
  },
])('after a cancel and a restart, a download $name', async ({ faults, content, range }) => {
  const { home, loom, storage, saved } = await setUp()
  storage.faults.push({ hangAfter: 20_000 }, ...faults)
  const progress = { step: 'Downloading the model', done_bytes: 20_000, total_bytes: MODEL.length }
  await loom.call('downloads.cancel', { id: (await follow(loom, SOURCE, progress)).id })
  expect((await loom.call('downloads.list', {})).items).toMatchObject([{ state: 'cancelled' }])
  expect(await modelsOf(loom)).toEqual([])

  storage.files.set(PATH, content)
  expect(await add(await open(home))).toMatchObject({ state: 'done' })
  expect(storage.requests.map(({ range }) => range)).toEqual([undefined, range])
  expect(saved().equals(content)).toBe(true)
  expect(readdirSync(join(home, 'models/maker/repo'))).toEqual(['Small Q4.gguf'])
})

test('a download outlasts breaks and a passing fault of the server', async () => {
  const { loom, storage, saved } = await setUp()
  storage.faults.push(10_000, { status: 503 }, 10_000)
  expect(await add(loom)).toMatchObject({ state: 'done' })
  expect(saved().equals(MODEL)).toBe(true)
})

test('a login page in place of the hub or its storage does not cost what had arrived', async () => {
  const { loom, hub, storage, saved } = await setUp()
  storage.faults.push({ hangAfter: 20_000 }, 'web-page')
  await loom.call('downloads.cancel', { id: (await follow(loom, SOURCE, { done_bytes: 20_000 })).id })
  hub.faults.push('web-page')
  expect((await add(loom)).error?.message).toMatch(/a web page came instead/)
  expect(await add(loom)).toMatchObject({ state: 'done' })
  expect(storage.requests.map(({ range }) => range)).toEqual([undefined, 'bytes=20000-', 'bytes=20000-'])
  expect(saved().equals(MODEL)).toBe(true)
})

test('a download that is asked for as Loom quits does not begin', async () => {
  const { loom, hub } = await setUp()
  const refused = expect(loom.call('runner.add', { source: SOURCE })).rejects.toThrow('shutting down')
  await Promise.all([loom.close(), refused])
  expect(hub.requests).toEqual([])
})

test('a token that cannot be sent is not shown either', async () => {
  const { loom } = await setUp()
  vi.stubEnv('HF_TOKEN', 'hf_0123456789\nabcdefghij')
  const { error } = await add(loom)
  expect(error?.message).toMatch(/^HF_TOKEN has a space/)
  expect(error?.message).not.toContain('hf_0')
})

test('a file with the wrong checksum is deleted, and the next try starts over', async () => {
  const { home, loom, storage } = await setUp()
  storage.faults.push('corrupt')
  expect((await add(loom)).error).toMatchObject({
    code: 'download_failed',
    message: expect.stringMatching(/checksum/),
  })
  expect(readdirSync(join(home, 'models/maker/repo'))).toEqual([])
  expect(await add(loom)).toMatchObject({ state: 'done' })
})

test('the token goes to the hub, also after its own redirect, and never to the storage', async () => {
  const { loom, hub, storage } = await setUp()
  vi.stubEnv('HF_TOKEN', 'hf_0123456789abcdefghij\n')
  expect(await add(loom, SOURCE.replace('maker', 'renamed'))).toMatchObject({ state: 'done' })
  expect(hub.requests.map(({ authorization }) => authorization)).toEqual(
    Array(4).fill('Bearer hf_0123456789abcdefghij'),
  )
  expect(storage.requests.map(({ authorization }) => authorization)).toEqual([undefined])
})

test('a gated, missing or unsuitable model is refused before anything is fetched', async () => {
  const { loom, registry, storage } = await setUp({ installed: false })
  const refusals = {
    'hf:gated/repo/m.gguf': /is gated. Accept its terms at .*set HF_TOKEN/,
    'hf:nobody/repo/m.gguf': /does not exist, or is closed to you/,
    'hf:maker/repo/other.gguf': /has no file other.gguf/,
    [join(tempFolder({ 'notes.gguf': 'Dear diary' }), 'notes.gguf')]: /not a GGUF file/,
  }
  for (const [source, message] of Object.entries(refusals)) {
    expect((await add(loom, source)).error?.message).toMatch(message)
  }
  await expect(add(loom, 'hf:maker/repo')).rejects.toMatchObject({ code: 'invalid_input' })
  expect([registry.requests, storage.requests, await modelsOf(loom)]).toEqual([[], [], []])
})

test('a model that the disk cannot hold is not begun', async () => {
  const { loom, hub, storage } = await setUp()
  hub.files.set('/huge/repo/resolve/main/m.gguf', MODEL)
  expect((await add(loom, 'hf:huge/repo/m.gguf')).error?.message).toMatch(/of disk space in .* is free/)
  expect(storage.requests).toEqual([])
})

test('an entry written by hand is kept, and a name that is taken is not used', async () => {
  const models = {
    mine: { provider: 'builtin', model: 'https://hf.co/maker/repo/blob/main/Small%20Q4.gguf', tier: 1 },
    own: { provider: 'builtin', model: 'hf:unfinished' },
  }
  const { loom } = await setUp({ config: JSON.stringify({ models }, null, 2) })
  expect(await add(loom)).toMatchObject({ model: 'mine' })
  expect(await add(loom, join(tempFolder({ 'own.gguf': MODEL }), 'own.gguf'))).toMatchObject({
    model: 'own-2',
  })
  expect(await modelsOf(loom)).toMatchObject([{ settings: models.mine }, { name: 'own' }, { name: 'own-2' }])
})

import { once } from 'node:events'
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { join } from 'node:path'
import Sqlite from 'better-sqlite3'
import { describe, expect, it, onTestFinished, vi } from 'vitest'
import { stringify } from 'yaml'
import { startModelServer, type Traits } from '../../../e2e/model-server'
import { tempFolder } from '../../testing/temp'
import { openService } from '../service'
import { examineUnopened } from './examine'
import { checkProxy } from './proxy'
import { isSameModel } from './server'

process.env.LOOM_KEY_STORAGE = 'file'
for (const name of Object.keys(process.env)) if (/_proxy$|_API_KEY$/i.test(name)) delete process.env[name]

async function serve(traits: Partial<Traits> = {}) {
  const server = await startModelServer(traits)
  onTestFinished(() => server.close())
  return server
}

async function closedPort() {
  const server = await startModelServer()
  await server.close()
  return server
}

async function open(config: object) {
  const service = await openService({
    home: tempFolder({ 'config.yaml': stringify(config) }),
    interactive: false,
  })
  onTestFinished(() => service.close())
  return service
}

const byId = <Item extends { id: string }>({ items }: { items: Item[] }) =>
  Object.fromEntries(items.map((item) => [item.id, item]))

const found = (status: string, detail: RegExp) => ({ status, detail: expect.stringMatching(detail) })

describe('the report on models', () => {
  it("does not say that Ollama's cloud models stay on this computer, whatever their name", async () => {
    const models = [{ name: 'mine:latest', remote_host: 'https://ollama.com:443' }, { name: 'local:latest' }]
    const server = createServer((_, response) => response.end(JSON.stringify({ models })))
    await once(server.listen(0, '127.0.0.1'), 'listening')
    onTestFinished(() => void server.close())
    const base_url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`
    const entries = ['mine', 'big:cloud', 'local'].map((model) => [
      model,
      { provider: 'ollama', model, base_url },
    ])
    const service = await open({ models: Object.fromEntries(entries) })
    const { items } = await service.call('doctor.models', {})
    expect(items.map(({ recipient }) => recipient?.host)).toEqual(['ollama.com', 'ollama.com', undefined])
  })

  it('tells each kind of fault apart and names its fix, without asking any model', async () => {
    const key = 'sk-a-key-that-must-never-show-1'
    vi.stubEnv('WRONG_KEY', key)
    onTestFinished(() => void vi.unstubAllEnvs())
    const [good, locked, poor, listless, down] = await Promise.all([
      serve(),
      serve({ apiKey: 'another' }),
      serve({ tools: false, contextWindow: 2048 }),
      serve({ catalogFault: 404 }),
      closedPort(),
    ])
    const service = await open({
      models: {
        good: good.config('anthropic'),
        blind: good.config('chat'),
        typo: { ...good.config('chat'), model: 'scriptd' },
        unpulled: { ...good.config('ollama'), model: 'other' },
        locked: { ...locked.config('chat'), api_key_env: 'WRONG_KEY' },
        poor: poor.config('ollama'),
        listless: listless.config('chat'),
        down: down.config('chat'),
        unfetched: { provider: 'builtin', model: 'hf:owner/repo/file.gguf' },
        odd: { provider: 'builtin', model: "hf:owner/repo/a'; b; '.gguf" },
      },
    })
    const answer = await service.call('doctor.models', {})
    expect(byId(answer)).toMatchObject({
      good: { status: 'ok', default: true, recipient: null, facts: { context_window: 1_000_000 } },
      blind: found('warning', /context is unknown.*models\.blind\.context_window/),
      typo: found('failed', /does not list "scriptd"\. It has scripted,.*models\.typo\.model/),
      unpulled: found('failed', /ollama pull other/),
      locked: { ...found('failed', /refused the API key.*WRONG_KEY/), key: 'environment' },
      poor: found('warning', /2,048 tokens is too small.*\n.*no tool support/),
      listless: found('warning', /no list of models.*--test/),
      down: found('failed', /Could not reach.*models\.down\.base_url/),
      unfetched: found('failed', /loom models add hf:owner/),
      odd: found('failed', /"loom models add SOURCE"/),
    })
    expect(JSON.stringify(answer)).not.toContain(key)
    expect([good, poor, listless].flatMap(({ requests }) => requests)).toEqual([])
  })

  it('does not fail a server for the way in which it lacks a list of models', async () => {
    const server = createServer(({ url = '' }, response) => {
      const status = Number(url.split('/')[1])
      response.writeHead(status, { 'content-type': status === 200 ? 'text/html' : 'text/plain' }).end('No.')
    })
    await once(server.listen(0, '127.0.0.1'), 'listening')
    onTestFinished(() => server.close().closeAllConnections())
    const root = `http://127.0.0.1:${(server.address() as AddressInfo).port}`
    const [doubtful, broken] = [
      [200, 302, 400, 403, 405, 422, 500],
      [401, 429, 503],
    ]
    const models = [...doubtful, ...broken].map((status) => [
      `m${status}`,
      { provider: 'openai', model: 'm', base_url: `${root}/${status}/v1` },
    ])
    const service = await open({ models: Object.fromEntries(models) })
    expect((await service.call('doctor.models', {})).items).toMatchObject([
      ...doubtful.map((status) => found('warning', new RegExp(`no list of models \\(${status}.*--test`))),
      ...broken.map((status) => found('failed', new RegExp(`\\(${status}`))),
    ])
  })

  it('notices a wrong key at a llama.cpp, whose list of models needs none', async () => {
    const server = createServer(({ url }, response) => {
      const refusal = { error: { message: 'Invalid API Key', type: 'authentication_error', code: 401 } }
      response.writeHead(url === '/v1/models' ? 200 : 401, { 'content-type': 'application/json' })
      response.end(JSON.stringify(url === '/v1/models' ? { data: [{ id: 'a.gguf' }] } : refusal))
    })
    await once(server.listen(0, '127.0.0.1'), 'listening')
    onTestFinished(() => server.close().closeAllConnections())
    const base_url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`
    const service = await open({ models: { llama: { provider: 'openai', model: 'a.gguf', base_url } } })
    expect((await service.call('doctor.models', {})).items).toMatchObject([
      found('failed', /needs an API key/),
    ])
  })

  it('says who serves each role, and lets a real round trip settle a doubt', async () => {
    const server = await serve({ catalogFault: 404 })
    const entry = { ...server.config('chat'), context_window: 32_768 }
    const service = await open({
      models: {
        main: { ...entry, roles: ['executor'] },
        large: { ...entry, tier: 3 },
        small: { ...entry, tier: 1 },
      },
    })
    expect(byId(await service.call('doctor.models', {}))).toMatchObject({
      main: { serves: ['executor'], status: 'warning' },
      large: { serves: ['planner', 'verifier'] },
      small: { serves: ['extractor'] },
    })
    const { items } = await service.call('doctor.models', { model: 'small', test: true })
    expect(items).toMatchObject([{ id: 'small', status: 'ok', test: { ok: true } }])
    await expect(service.call('doctor.run', { model: 'none' })).rejects.toThrow('Choose one of: main')
  })

  it.each([
    ['qwen3:latest', 'qwen3', true, true],
    ['qwen3', 'qwen3:4b', true, false],
    ['claude-sonnet-4-5-20250929', 'claude-sonnet-4-5', false, true],
    ['claude-sonnet-4-20250514', 'claude-sonnet-4-0', false, true],
    ['models/gemini-2.5-pro', 'gemini-2.5-pro', false, true],
    ['qwen/qwen3-coder', 'qwen/qwen3-coder:nitro', false, true],
    ['qwen3-coder', 'qwen3', false, false],
  ])('given %s in a list, judges whether that is %s', (listed, wanted, isOllama, same) => {
    expect(isSameModel(listed, wanted, isOllama)).toBe(same)
  })
})

describe('the doctor', () => {
  it("reports the config's slips and a folder that is not trusted, and leaves that folder's server alone", async () => {
    const [own, other] = await Promise.all([serve(), serve()])
    const service = await open({
      models: { own: own.config('anthropic') },
      permissions: { allow: ['edit_flie'] },
    })
    const workspace = tempFolder()
    mkdirSync(join(workspace, '.loom'))
    writeFileSync(
      join(workspace, '.loom/config.yaml'),
      stringify({ models: { other: other.config('chat') } }),
    )
    const findings = byId(await service.call('doctor.run', { workspace }))
    expect(findings).toMatchObject({
      config: found('warning', /edit_flie/),
      trust: found('warning', /loom trust/),
      database: found('ok', /intact/),
      shell: { status: 'ok' },
      git: found('ok', /^git version/),
      ripgrep: found('ok', /^ripgrep \d/),
      'model:own': { status: 'ok' },
    })
    expect(other.lookups).toEqual([])
  })

  it('reports a database that is damaged within, or from a newer Loom, and still checks the models', async () => {
    const config = { models: { own: (await serve()).config('anthropic') } }
    const home = tempFolder({ 'config.yaml': stringify(config) })
    await (await openService({ home, interactive: false })).close()
    const file = join(home, 'state.db')
    const database = new Sqlite(file)
    const page = database.prepare("SELECT rootpage FROM sqlite_master WHERE name = 'messages'").pluck().get()
    const size = Number(database.pragma('page_size', { simple: true }))
    database.close()
    writeFileSync(file, readFileSync(file).fill(0xff, (Number(page) - 1) * size, Number(page) * size))
    const service = await openService({ home, interactive: false })
    const damaged = await service.call('doctor.run', {}).finally(() => service.close())
    expect(byId(damaged)).toMatchObject({
      database: found('failed', /damaged/),
      'model:own': { status: 'ok' },
    })

    new Sqlite(file).exec('PRAGMA user_version = 999').close()
    vi.stubEnv('LOOM_HOME', home)
    onTestFinished(() => void vi.unstubAllEnvs())
    const failure = await openService({ interactive: false }).catch((error: unknown) => error)
    const items = await examineUnopened(failure, {}, new AbortController().signal)
    expect(byId({ items })).toMatchObject({
      database: found('failed', /newer Loom/),
      'model:own': { status: 'ok' },
    })
  })

  it('tries a proxy, and never shows its password', async () => {
    const [up, down] = await Promise.all([serve(), closedPort()])
    const login = (url: string) => url.replace('//', '//me:hunter2@')
    expect(await checkProxy({ HTTPS_PROXY: login(up.url) })).toMatchObject(found('ok', /takes connections/))
    for (const HTTPS_PROXY of [login(down.url), 'http://me:hunter2@']) {
      const diagnosis = await checkProxy({ HTTPS_PROXY })
      expect(diagnosis).toMatchObject(found('warning', /unset HTTPS_PROXY/))
      expect(diagnosis.detail).not.toContain('hunter2')
    }
  })
})

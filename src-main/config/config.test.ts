import { join } from 'node:path'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { LoomError } from '../errors'
import { tempFolder } from '../testing/temp'
import { loadConfig } from './config'
import { parseConfig } from './parse-config'
import { TaskConfig } from './schema'

const LIMITS = { max_file_mb: 100, max_total_mb: 4096, max_files: 100_000, exclude: [] }
const OTHER_SECTIONS = {
  spending_limit: {},
  learning: true,
  titles: true,
  process: {},
  tasks: TaskConfig.parse({}),
  snapshots: LIMITS,
  hooks: { session_start: [], user_message: [], before_tool: [], after_tool: [], turn_end: [] },
  web: { search: 'duckduckgo', search_key_env: 'BRAVE_API_KEY' },
}
const DEFAULTS = { mode: 'ask', allow: [], ask: [], deny: [], sandbox: 'auto' }
const LOCAL = 'models:\n  local:\n    provider: openai\n    model: qwen\n'
const FULL = `# Für Loom
default_model: local
${LOCAL}    base_url: http://127.0.0.1:1234/v1
    context_window: 32768
    tier: 2
    roles: [planner, executor]
permissions:
  mode: auto-edit
  allow: ["shell_execute(npm test*)"]
  deny:
    - read_file(geheim/ä/**)
  sandbox: off
`

const load = (content: string | Buffer) => loadConfig(tempFolder({ 'config.yaml': content }))
const parse = (text: string) => parseConfig(text, 'config.yaml')

describe('a good config', () => {
  test('may be missing', async () => {
    const home = tempFolder()
    expect(await loadConfig(home)).toEqual({
      path: join(home, 'config.yaml'),
      mcp: { servers: [], warnings: [] },
      config: { models: {}, permissions: DEFAULTS, ...OTHER_SECTIONS },
      warnings: [],
    })
  })

  test.each([
    '',
    '\n',
    '# Nothing yet\n',
    '---\n',
    'default_model:\nmodels:\npermissions:\nhooks:\n',
    'permissions:\n  mode:\n  allow:\n  deny:\n    -\n',
  ])('may be as empty as %j', async (text) => {
    expect(await load(text)).toMatchObject({ config: { models: {}, permissions: DEFAULTS }, warnings: [] })
  })

  test.each([
    ['UTF-8', FULL],
    ['UTF-8 with a byte order mark', `\ufeff${FULL}`],
    ['CRLF', FULL.replaceAll('\n', '\r\n')],
    ['UTF-16', Buffer.from(`\ufeff${FULL.replaceAll('\n', '\r\n')}`, 'utf16le')],
    ['a paste from a web page', FULL.replace(/^ +|(?<=[:-]) /gm, (run) => '\u00a0'.repeat(run.length))],
    ['Windows-1252', Buffer.from(FULL, 'latin1')],
  ])('reads the same when saved as %s', async (_form, content) => {
    const { config, warnings } = await load(content)
    expect(warnings).toEqual([])
    expect(config).toEqual({
      default_model: 'local',
      ...OTHER_SECTIONS,
      models: {
        local: {
          provider: 'openai',
          model: 'qwen',
          base_url: 'http://127.0.0.1:1234/v1',
          context_window: 32768,
          tier: 2,
          roles: ['planner', 'executor'],
        },
      },
      permissions: {
        mode: 'auto-edit',
        allow: ['shell_execute(npm test*)'],
        ask: [],
        deny: ['read_file(geheim/ä/**)'],
        sandbox: 'off',
      },
    })
  })

  test('keeps names and header values that look like numbers as they are written', () => {
    const { config } = parse(
      'default_model: 3.10\nmodels:\n  3.10: {provider: openai, model: 4.0, headers: {X-Org: 007, X-Beta: true}}',
    )
    expect(config.default_model).toBe('3.10')
    expect(config.models['3.10']).toMatchObject({
      model: '4.0',
      headers: { 'X-Org': '007', 'X-Beta': 'true' },
    })
  })

  test('may share settings through anchors', () => {
    const { config, warnings } = parse(
      'shared: &s {provider: ollama, model: a}\nmodels:\n  one: *s\n  two:\n    <<: *s\n    model: b',
    )
    expect(config.models).toEqual({
      one: { provider: 'ollama', model: 'a' },
      two: { provider: 'ollama', model: 'b' },
    })
    expect(warnings).toEqual([])
  })

  test('reads switches and amounts as people write them', () => {
    const { config, warnings } = parse(
      `${LOCAL}    vision: no\n    tools: TRUE\n    thinking: false\n    price: {input: $0.15, output: .6, cache_read: 0}\nspending_limit: {per_turn: 2.50}`,
    )
    expect(config.models.local).toMatchObject({
      vision: false,
      tools: true,
      thinking: 'off',
      price: { input: 0.15, output: 0.6, cache_read: 0 },
    })
    expect([config.spending_limit, warnings]).toEqual([{ per_turn: 2.5 }, []])
  })

  test('uses its first model where it names no default', () => {
    expect(parse(LOCAL).config.default_model).toBe('local')
  })

  test('may give one rule without a list', () => {
    expect(parse('permissions:\n  deny: delete_file').config.permissions.deny).toEqual(['delete_file'])
  })

  test('has no model that it does not name', () => {
    expect(parse(LOCAL).config.models['constructor']).toBeUndefined()
  })
})

describe('a broken config', () => {
  test.each([
    ['models:\n\tlocal: {}', /^config.yaml:2: local: .*tab/],
    [`${LOCAL}    model: other`, /^config.yaml:5: model: This key appears twice/],
    ['permissions:\n  allow: ["read_file"\n', /^config.yaml:2: allow: /],
    ['permissions:\n  mode: yolo', /:2: permissions.mode: Expected one of read-only, ask, auto-edit, auto/],
    ['permissions:\n  deny:\n    - read_file\n    - rm -rf', /:4: permissions.deny\[1\]: A rule is/],
    ['permissions:\n  deny:\n    - shell_execute(a: b)', /:3: permissions.deny\[0\]: .*Put quotes/],
    [
      'spending_limit:\n  per_turn: 2,50',
      /^config.yaml:2: spending_limit.per_turn: Expected an amount in dollars, such as 2.50.$/,
    ],
    ['spending_limit: 5', /:1: spending_limit: Expected keys with values/],
    [`${LOCAL}    price: {input: 1}`, /models.local.price.output: Missing/],
    [`${LOCAL}    vision: maybe`, /models.local.vision: Expected true or false/],
    ['permissions: auto', /:1: permissions: Expected keys with values/],
    ['models:\n  - provider: openai', /:1: models: Expected models by name/],
    ['models:\n  local:\n    provider: openai', /:2: models.local.model: Missing/],
    ['models:\n  local:\n    provder: openai\n    model: m', /provider: Missing.*\n.*:3.*mean provider\?/],
    [`${LOCAL}    context_window: 32k`, /:5: models.local.context_window: Expected a whole number/],
    [`${LOCAL}    base_url: localhost:1234`, /:5: models.local.base_url: .*http:\/\//],
    [`${LOCAL}default_model: lokal`, /:5: default_model: No model .* "lokal". Choose one of local/],
    ['default_model: toString', /:1: default_model: No model/],
    ['\nmodels: *mine', /:2: models: No anchor &mine/],
    ['```yaml\nmodels:\n```', /:1: Remove the ``` lines/],
    ['just some words', /:1: Expected keys with values/],
  ])('names the place: %j', (text, message) => {
    expect(() => parse(text)).toThrow(message)
  })

  test('lists every problem at once, and nothing that only follows from another', () => {
    const text = `default_model: gone\n${LOCAL}    tier: 9\n    tier: 8\npermissions:\n  mode: yolo\n\tsandbox: off\n`
    expect(() => parse(text)).toThrow(
      /^.*:1: default_model.*\n.*:7: tier.*twice.*\n.*:9: permissions.mode.*\n.*:10: sandbox.*tab.*$/,
    )
  })

  test.each([
    ['not text', { 'config.yaml': Buffer.of(0x89, 0, 0, 0, 1, 2, 3) }],
    ['not a file', { 'config.yaml/inside': '' }],
    ['over 256 KB', { 'config.yaml': '#'.repeat(300_000) }],
  ])('is refused when it is %s', async (cause, files) => {
    await expect(loadConfig(tempFolder(files))).rejects.toMatchObject({
      code: 'bad_config',
      message: expect.stringContaining(cause),
    })
  })

  test('is never a crash, whatever the slip of the hand', () => {
    const slip = fc.string({ unit: fc.constantFrom(...' \t\n:-#&*"\'[]{}|>!?%@<a1'), maxLength: 4 })
    const property = fc.property(fc.nat(FULL.length), fc.nat(8), slip, (at, cut, typed) => {
      try {
        return parse(FULL.slice(0, at) + typed + FULL.slice(at + cut)).config.permissions.mode.length > 0
      } catch (error) {
        return error instanceof LoomError && /^config.yaml:\d+/.test(error.message)
      }
    })
    fc.assert(property, { seed: 1, numRuns: 400 })
  })
})

describe('a warning', () => {
  test.each([
    ['permisions:\n  mode: auto', /:1: permisions: Unknown key, ignored. Did you mean permissions\?/],
    [`${LOCAL}    baseUrl: http://x`, /:5: models.local.baseUrl: .*Did you mean base_url\?/],
    ['permissions:\n  xyz: 1', /:2: permissions.xyz: .*The keys here are mode, allow/],
    ['permissions:\ndeny: [delete_file]', /:2: deny: .*Indent it under permissions/],
    ['process:\n  defualt: a', /:2: process.defualt: Unknown key, ignored. Did you mean default/],
    [
      'hooks:\n  before_tools: ./a.sh',
      /:2: hooks.before_tools: Unknown key, ignored. Did you mean before_tool/,
    ],
    ['hooks:\n  before_tool: [{command: a, matcher: b}]', /hooks.before_tool.*matcher: Unknown key/],
    ['tasks:\n  paralel: 2', /:2: tasks.paralel: Unknown key, ignored. Did you mean parallel/],
    ['web:\n  serach: brave', /:2: web.serach: Unknown key, ignored. Did you mean search/],
  ])('is given for %j', (text, message) => {
    expect(parse(text).warnings).toEqual([expect.stringMatching(message)])
  })

  test.each(['api_key', 'api_key_env'])('says where a key in %s belongs, without repeating it', (field) => {
    const { warnings } = parse(`${LOCAL}    ${field}: sk-secret`)
    expect(warnings).toEqual([expect.stringMatching(/:5.*Save the key in Settings/)])
    expect(warnings[0]).not.toContain('sk-secret')
  })
})

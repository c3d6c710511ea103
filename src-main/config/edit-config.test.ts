import { chmodSync, lstatSync, readFileSync, statSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { tempFolder } from '../testing/temp'
import { configPath, loadConfig } from './config'
import { removeModel, saveModel, updateConfig } from './edit-config'

const QWEN = { provider: 'ollama', model: 'qwen' } as const
const WRITTEN = `# My models
default_model: work   # the usual one

models:
    # Through the gateway
    work:
        provider: openai      # it is compatible
        model: "gpt"          # the cheap one
        # Ask before changing this
        tier: 2
        headers: { X-Org: 007 }
        colour: blue
    home:
        provider: ollama
        model: qwen

permissions:
    allow:
    - shell_execute(npm test*)
theme: dark
`
const ANCHORED = `models:
  base: &base
    provider: ollama
    model: a
    tier: 1
  merged:
    <<: *base
    model: b # mine
  twin: *base
`

const homeWith = (content: string | Buffer) => tempFolder({ 'config.yaml': content })
const textOf = (home: string) => readFileSync(configPath(home), 'utf8')
const configOf = async (home: string) => (await loadConfig(home)).config

test('the first model becomes the default, in a private file', async () => {
  const home = tempFolder()
  await saveModel(home, 'one', { ...QWEN, context_window: 8192, roles: ['planner'] })
  await saveModel(home, 'two', QWEN)
  expect(textOf(home)).toBe(
    'default_model: one\nmodels:\n  one:\n    provider: ollama\n    model: qwen\n    context_window: 8192\n' +
      '    roles: [planner]\n  two:\n    provider: ollama\n    model: qwen\n',
  )
  expect(statSync(configPath(home)).mode & 0o777).toBe(0o600)
})

test('saving a model changes its settings and no other line', async () => {
  const home = homeWith(WRITTEN)
  await saveModel(home, 'work', { provider: 'openai', model: 'gpt-2' })
  expect(textOf(home)).toBe(WRITTEN.replace('"gpt"          #', 'gpt-2 #').replace('        tier: 2\n', ''))
})

test.each([
  '# Only a note\n',
  'models: # Only a note\n',
  'models:\n  # Only a note\n',
  'models: {} # Only a note\n',
  '---\n# Only a note\n',
])('a comment in %j outlives the first model', async (text) => {
  const home = homeWith(text)
  await saveModel(home, 'one', QWEN)
  expect(textOf(home)).toContain('# Only a note')
  expect((await configOf(home)).models).toEqual({ one: QWEN })
})

test('removing the default model passes the role on, until none is left', async () => {
  const home = homeWith(WRITTEN)
  await removeModel(home, 'work')
  expect(textOf(home)).toContain('default_model: home # the usual one')
  await removeModel(home, 'home')
  expect(await configOf(home)).toMatchObject({ default_model: undefined, models: {} })
  expect(textOf(home)).toMatch(/# My models[^]*# Through the gateway[^]*theme: dark/)
})

test('the default model and the mode can be changed', async () => {
  const home = homeWith(WRITTEN)
  await updateConfig(home, { default_model: 'home', permission_mode: 'auto' })
  expect(await configOf(home)).toMatchObject({
    default_model: 'home',
    permissions: { mode: 'auto', allow: ['shell_execute(npm test*)'] },
  })
})

test('a model that is not there cannot be removed or made the default', async () => {
  const home = homeWith(WRITTEN)
  await expect(removeModel(home, 'toString')).rejects.toMatchObject({ code: 'not_found' })
  await expect(updateConfig(home, { default_model: 'gone' })).rejects.toMatchObject({ code: 'not_found' })
  expect(textOf(home)).toBe(WRITTEN)
})

test('encoding, line endings, mode and a link all stay', async () => {
  const saved = (text: string) => Buffer.from(`\ufeff${text.replaceAll('\n', '\r\n')}`, 'utf16le')
  const target = join(tempFolder({ 'loom.yaml': saved('# Grüße\npermissions:\n  mode: ask\n') }), 'loom.yaml')
  chmodSync(target, 0o640)
  const home = tempFolder()
  symlinkSync(target, configPath(home))
  await updateConfig(home, { permission_mode: 'auto' })
  expect(readFileSync(target)).toEqual(saved('# Grüße\npermissions:\n  mode: auto\n'))
  expect(statSync(target).mode & 0o777).toBe(0o640)
  expect(lstatSync(configPath(home)).isSymbolicLink()).toBe(true)
})

test('a broken file is left as it is', async () => {
  const home = homeWith('models: [')
  await expect(saveModel(home, 'one', QWEN)).rejects.toMatchObject({ code: 'bad_config' })
  expect(textOf(home)).toBe('models: [')
})

test('saves made at the same time all arrive, also beside one that fails', async () => {
  const home = tempFolder()
  const names = ['a', 'b', 'c', 'd', 'e']
  await Promise.allSettled([removeModel(home, 'gone'), ...names.map((name) => saveModel(home, name, QWEN))])
  expect(Object.keys((await configOf(home)).models)).toEqual(names)
})

test('anchors stay where an edit does not concern them', async () => {
  const home = homeWith(ANCHORED)
  await saveModel(home, 'merged', { provider: 'ollama', model: 'c', tier: 1 })
  expect(textOf(home)).toBe(ANCHORED.replace('model: b', 'model: c'))
})

test.each(['base', 'merged', 'twin'])('a change to %s does not spread through an anchor', async (name) => {
  const [edited, shortened] = [homeWith(ANCHORED), homeWith(ANCHORED)]
  const { [name]: _old, ...others } = (await configOf(edited)).models
  await saveModel(edited, name, QWEN)
  await removeModel(shortened, name)
  expect((await configOf(edited)).models).toEqual({ ...others, [name]: QWEN })
  expect((await configOf(shortened)).models).toEqual(others)
  expect(textOf(edited)).toContain('# mine')
})

test('any name stays a plain name', async () => {
  const awkward = fc.constantFrom(
    '__proto__',
    'constructor',
    'a.b',
    'qwen3:8b',
    '3.10',
    'null',
    '~',
    '*a',
    '# b',
    'a: b',
  )
  const names = fc.oneof(
    awkward,
    fc.string({ unit: 'grapheme', minLength: 1 }).map((name) => name.trim()),
  )
  const property = fc.asyncProperty(names, async (name) => {
    fc.pre(name !== '')
    const home = tempFolder()
    await saveModel(home, name, { provider: 'openai', model: name })
    const { models, default_model } = await configOf(home)
    expect(Object.entries(models)).toEqual([[name, { provider: 'openai', model: name }]])
    expect(default_model).toBe(name)
    await removeModel(home, name)
    expect(Object.keys((await configOf(home)).models)).toEqual([])
  })
  await fc.assert(property, { seed: 1, examples: [['__proto__'], ['a.b'], ['qwen3:8b'], ['null']] })
})

test('prices, switches and limits are saved, changed and removed', async () => {
  const home = homeWith(WRITTEN)
  const price = { input: 1e-7, output: 15, cache_read: 0.3 }
  for (const more of [
    { price, vision: false, thinking: 'off' as const },
    { price: { input: 1, output: 2 } },
    {},
  ]) {
    await saveModel(home, 'home', { ...QWEN, ...more })
    expect((await configOf(home)).models.home).toEqual({ ...QWEN, ...more })
  }
  expect(textOf(home)).toBe(WRITTEN)
  for (const spending_limit of [{ per_turn: 0.5, per_session: 10 }, { per_session: 20 }, {}]) {
    await updateConfig(home, { spending_limit })
    expect((await configOf(home)).spending_limit).toEqual(spending_limit)
  }
})

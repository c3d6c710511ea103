import { mkdirSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import type { StreamEvent } from '@shared/events'
import { type MessageBody, textOf } from '@shared/messages'
import type { ModelConfig } from '@shared/settings'
import { runnerFolder } from '../../runner/packages'
import { Runner } from '../../runner/runner'
import { gguf } from '../../runner/testing/gguf'
import { installStandIn, isRunning, logOf, script } from '../../runner/testing/stand-in'
import { tempFolder } from '../../testing/temp'
import { createModel } from '../create-model'
import type { ModelRequest } from '../model'

vi.mock('../../runner/packages.json', () => {
  const platform = `${process.platform}-${process.arch}`
  return {
    default: { version: '1.0.0', binaries: { [platform]: {}, [`${platform}-vulkan`]: { path: 'vulkan' } } },
  }
})

const user = (text: string): MessageBody => ({ role: 'user', text, images: [] })
const never = new AbortController().signal

function setUp({ installed = true, idleMs = 60_000 } = {}) {
  const home = tempFolder({ 'a.gguf': gguf({ 'tokenizer.chat_template': '<think>' }), 'b.gguf': gguf() })
  if (installed) installStandIn(home)
  const runner = new Runner(home, idleMs)
  onTestFinished(() => runner.close())
  const events: StreamEvent[] = []
  function open(name: string, settings: Partial<ModelConfig> = {}) {
    const config = { provider: 'builtin' as const, model: name, ...settings }
    const model = createModel({ name: 'mine', config, apiKey: undefined, fetch, runner })
    const ask = (request: Partial<ModelRequest> = {}, signal = never) =>
      model.stream(
        { system: 'Be brief.', tools: [], history: [user('Hi')], ...request },
        { signal, onEvent: (event) => events.push(event) },
      )
    return { file: join(home, name), facts: () => model.facts(never), ask }
  }
  return { home, open, events }
}

test('tells what a model can do without loading it', async () => {
  const { open } = setUp()
  const facts = { context_window: 8192, vision: false, tools: false, thinking: true }
  expect(await open('a.gguf').facts()).toMatchObject(facts)
  expect(await open('b.gguf', { context_window: 4096 }).facts()).toMatchObject({
    context_window: 4096,
    thinking: false,
  })
  expect(logOf(open('a.gguf').file).loads).toEqual([])
})

test.each([
  ['a.gguf', /not downloaded its runner.*"loom models add .*a\.gguf", or add it in Settings/],
  ['hf:maker/repo/m.gguf', /not downloaded yet. Run "loom models add hf:maker\/repo\/m.gguf"/],
  ['gone.gguf', /gone.gguf does not exist.*models.mine.model.*loom models add SOURCE/],
])('an entry for %s that was written by hand names the way out', async (model, message) => {
  await expect(setUp({ installed: false }).open(model).ask()).rejects.toThrow(message)
})

test('streams thinking, honours its switch, and reads only what is new', async () => {
  const { open, events } = setUp()
  const { file, ask } = open('a.gguf')
  script(file, { thinking: 'Hm.', text: '\n\nOK' }, { text: 'Fine' })
  const first = await ask()
  expect(events).toEqual([
    { type: 'activity', text: 'Loading the model…' },
    { type: 'thinking', delta: 'Hm.' },
    { type: 'text', delta: 'O' },
    { type: 'text', delta: 'K' },
  ])
  const input_tokens = '<system>Be brief.<user>Hi<model>'.length
  expect(first.usage).toMatchObject({ input_tokens, output_tokens: 7, cache_read_tokens: 0 })

  const second = await ask({ history: [user('Hi'), first, user('And?')], thinking: 'off' })
  expect(second.usage.cache_read_tokens).toBe(input_tokens)
  const { loads, requests } = logOf(file)
  expect(loads).toHaveLength(1)
  expect(requests[0]?.settings).toEqual({})
  expect(requests[1]?.settings).toMatchObject({ qwen: { thoughts: 'discourage' } })
})

test('drops nothing to make room: a long prompt overflows, and a long reply ends at the limit', async () => {
  const { file, ask } = setUp().open('a.gguf', { context_window: 1024 })
  script(file, { text: 'x'.repeat(2000) }, { ending: 'shift' })
  await expect(ask({ history: [user('x'.repeat(900))] })).rejects.toMatchObject({ code: 'context_overflow' })
  const { stop, usage } = await ask()
  expect([stop, usage.input_tokens + usage.output_tokens]).toEqual(['length', 992])
  await expect(ask()).rejects.toMatchObject({ code: 'context_overflow' })
})

test('Stop ends a reply or a wait in the queue, and the model stays loaded', async () => {
  const { open, events } = setUp()
  const { file, ask } = open('a.gguf')
  script(file, { text: 'So', ending: 'hang' }, { text: 'Next' })
  const [running, waiting] = [new AbortController(), new AbortController()]
  const first = ask({}, running.signal)
  await vi.waitFor(() => expect(events).toContainEqual({ type: 'text', delta: 'o' }))
  const [second, third] = [ask({}, waiting.signal), ask()]
  await vi.waitFor(() =>
    expect(events.slice(-2)).toEqual(Array(2).fill({ type: 'activity', text: 'Waiting for the model…' })),
  )
  waiting.abort()
  expect(await second).toMatchObject({ stop: 'interrupted', parts: [] })
  running.abort()
  expect(await first).toMatchObject({
    stop: 'interrupted',
    parts: [{ text: 'So' }],
    usage: { output_tokens: 2 },
  })
  expect(textOf(await third)).toBe('Next')
  expect(logOf(file)).toMatchObject({ loads: { length: 1 }, requests: { length: 2 } })
})

test('a crash or a failed load is one failed request', async () => {
  const { file, ask } = setUp().open('a.gguf')
  script(file, { loadError: 'A context size of 8192 is too large for the available RAM' })
  await expect(ask()).rejects.toThrow(/too large for the available RAM.*Lower models.mine.context_window/)
  script(file, { ending: 'crash' }, { text: 'Back' })
  await expect(ask()).rejects.toThrow(/failed on a.gguf \(its process ended with/)
  expect(textOf(await ask())).toBe('Back')
})

test('one model is loaded at a time, and none after a while', async () => {
  const { open } = setUp({ idleMs: 100 })
  const [a, b] = [open('a.gguf'), open('b.gguf')]
  script(a.file, { text: 'A' })
  script(b.file, { text: 'B' })
  const isLoaded = ({ file }: typeof a) => isRunning(logOf(file).loads[0]!.pid)
  expect((await Promise.all([a.ask(), b.ask()])).map(textOf)).toEqual(['A', 'B'])
  expect([a, b].filter(isLoaded)).toHaveLength(1)
  await vi.waitFor(() => expect([a, b].filter(isLoaded)).toEqual([]))
})

test('a graphics driver that crashes leaves the model to the processor', async () => {
  const { home, open, events } = setUp()
  mkdirSync(join(runnerFolder(home), 'vulkan'))
  const { file, ask } = open('a.gguf')
  script(file, { text: 'Slow' })
  expect(textOf(await ask())).toBe('Slow')
  expect(events[1]).toEqual({ type: 'activity', text: 'Loading the model without the graphics card…' })
})

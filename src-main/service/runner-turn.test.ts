import { join } from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import { runnerFolder } from '../runner/packages'
import { gguf } from '../runner/testing/gguf'
import { installStandIn, isRunning, logOf, script } from '../runner/testing/stand-in'
import { tempFolder } from '../testing/temp'
import { Driver } from './testing/driver'
import { call, createFixture } from './testing/fixture'

const TOKEN = 'hf_0123456789abcdefghij'

function setToken() {
  vi.stubEnv('HF_TOKEN', TOKEN)
  onTestFinished(() => void vi.unstubAllEnvs())
}

test('a built-in model calls a tool, is sent its result, and ends with Loom', async () => {
  const file = join(tempFolder({ 'm.gguf': gguf({ 'llama.context_length': 131_072 }) }), 'm.gguf')
  const model = { provider: 'builtin', model: file, context_window: 65_536 }
  const fixture = await createFixture({ model, files: { 'note.txt': 'The code is 48151.' } })
  installStandIn(fixture.home)
  setToken()
  const written = '<tool_call>\n{"name": "read_file", "arguments": {"path":"note.txt"}}\n</tool_call>'
  script(file, { text: written }, { text: 'It is 48151.' })
  const driver = await Driver.open(fixture)
  await driver.send('What is the code?')

  expect(await driver.next('turn_ended')).toMatchObject({ status: 'completed', text: 'It is 48151.' })
  expect(await driver.next('activity')).toMatchObject({ text: 'Loading the model…' })
  const { loads, requests } = logOf(file)
  expect(loads).toMatchObject([{ loaded: 65_536, cwd: runnerFolder(fixture.home) }])
  expect(loads[0]!.variables).not.toContain('HF_TOKEN')
  expect(requests[1]?.history).toMatchObject([
    { type: 'system', text: expect.stringContaining('read_file') },
    requests[0]!.history![1]!,
    { type: 'model', response: [written] },
    { type: 'user', text: expect.stringMatching(/<tool_response.*The code is 48151/s) },
    { type: 'model', response: [] },
  ])
  expect(fixture.server.requests).toEqual([])
  expect(driver.notices).toEqual([])
  const { items } = await driver.service.call('doctor.models', { model: 'main' })
  expect(items).toMatchObject([{ status: 'ok', url: null, facts: { tools: false } }])

  await driver.service.close()
  expect(isRunning(loads[0]!.pid)).toBe(false)
})

test("the hub's token reaches neither a command nor the model", async () => {
  setToken()
  const fixture = await createFixture({
    files: { '.token': TOKEN },
    permissions: { mode: 'auto', sandbox: 'off' },
  })
  fixture.server.script({ calls: [call.shell('echo "[$HF_TOKEN]"; cat .token')] }, { text: 'Done.' })
  const driver = await Driver.open(fixture)
  await driver.send('Show it.')
  await driver.next('turn_ended')
  expect(fixture.resultsSent()).toEqual([expect.stringMatching(/\[\]\s+\[key hidden by Loom\]/)])
})

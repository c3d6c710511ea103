import { join } from 'node:path'
import { expect, test } from 'vitest'
import { gguf } from '../runner/testing/gguf'
import { installStandIn, isRunning, logOf, script } from '../runner/testing/stand-in'
import { tempFolder } from '../testing/temp'
import { Driver } from './testing/driver'
import { createFixture } from './testing/fixture'

test('a built-in model calls a tool, is sent its result, and ends with Loom', async () => {
  const file = join(tempFolder({ 'm.gguf': gguf({ 'llama.context_length': 131_072 }) }), 'm.gguf')
  const model = { provider: 'builtin', model: file, context_window: 65_536 }
  const fixture = await createFixture({ model, files: { 'note.txt': 'The code is 48151.' } })
  installStandIn(fixture.home)
  const call = '<tool_call>\n{"name": "read_file", "arguments": {"path":"note.txt"}}\n</tool_call>'
  script(file, { text: call }, { text: 'It is 48151.' })
  const driver = await Driver.open(fixture)
  await driver.send('What is the code?')

  expect(await driver.next('turn_ended')).toMatchObject({ status: 'completed', text: 'It is 48151.' })
  expect(await driver.next('activity')).toMatchObject({ text: 'Loading the model…' })
  const { loads, requests } = logOf(file)
  expect(loads).toMatchObject([{ loaded: 65_536 }])
  expect(requests[1]?.history).toMatchObject([
    { type: 'system', text: expect.stringContaining('read_file') },
    requests[0]!.history![1]!,
    { type: 'model', response: [call] },
    { type: 'user', text: expect.stringMatching(/<tool_response.*The code is 48151/s) },
    { type: 'model', response: [] },
  ])
  expect(fixture.server.requests).toEqual([])

  await driver.service.close()
  expect(isRunning(loads[0]!.pid)).toBe(false)
})

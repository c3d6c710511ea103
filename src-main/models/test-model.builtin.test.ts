import { join } from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import { Runner } from '../runner/runner'
import { gguf } from '../runner/testing/gguf'
import { installStandIn, script } from '../runner/testing/stand-in'
import { tempFolder } from '../testing/temp'
import { testModel } from './test-model'

vi.mock('../runner/packages.json', () => ({
  default: { version: '1.0.0', binaries: { [`${process.platform}-${process.arch}`]: {} } },
}))

test('a built-in model that calls no tool is not said to lack tool support', async () => {
  const home = tempFolder({ 'a.gguf': gguf() })
  installStandIn(home)
  script(join(home, 'a.gguf'), { text: 'No' })
  const runner = new Runner(home)
  onTestFinished(() => runner.close())
  const config = { provider: 'builtin' as const, model: 'a.gguf' }
  const connection = { name: 'mine', config, apiKey: undefined, fetch, runner }
  expect((await testModel(connection, new AbortController().signal)).checks).toMatchObject([
    { ok: true, detail: 'a.gguf in the built-in runner' },
    {
      ok: false,
      detail: expect.stringMatching(/It said: "No" Try a larger model\.$/),
    },
  ])
})

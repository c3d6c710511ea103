import { expect, test } from 'vitest'
import { tempFolder } from '../testing/temp'
import { GB } from './memory'
import pinned from './packages.json'
import { runnerStatus } from './status'

test.each([
  [3.8, []],
  [5.8, ['Qwen3 1.7B']],
  [7.6, ['Qwen3 4B']],
  [15.3, ['Qwen3 8B']],
  [128, ['Qwen3 30B-A3B']],
])('with %d GB of memory, recommends %j', async (memory, labels) => {
  const { models } = await runnerStatus(tempFolder(), memory * GB)
  expect(models.filter(({ recommended }) => recommended).map(({ label }) => label)).toEqual(labels)
})

test('says what the first use downloads, and how much of a model has arrived', async () => {
  const status = await runnerStatus(
    tempFolder({ 'models/Qwen/Qwen3-4B-GGUF/Qwen3-4B-Q4_K_M.gguf.part': '12345' }),
  )
  expect(status).toMatchObject({
    state: 'missing',
    detail: expect.stringMatching(/downloads .* \d\d(\.\d)? MB/),
  })
  expect(status.models.map(({ downloaded_bytes }) => downloaded_bytes)).toEqual([0, 5, 0, 0])
})

test('the pinned list covers every system, with hashes and without hosts', () => {
  const systems = ['darwin', 'linux', 'win32'].flatMap((system) => [`${system}-arm64`, `${system}-x64`])
  expect(Object.keys(pinned.binaries)).toEqual(expect.arrayContaining(systems))
  for (const { integrity } of [...Object.values(pinned.binaries), ...pinned.common]) {
    expect(integrity).toMatch(/^sha512-[\w+/]{86}==$/)
  }
  expect(JSON.stringify(pinned)).not.toMatch(/:\/\/|-cuda/)
})

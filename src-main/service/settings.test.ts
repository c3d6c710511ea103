import { readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import { startModelServer } from '../../e2e/model-server'
import { startLoom } from './testing/driver'
import { call } from './testing/fixture'

const KEY = 'key-for-this-test-only'

test('a saved key is sent to its server, and is in no answer and no file but its own', async () => {
  const { loom, server, home } = await startLoom()
  server.traits.apiKey = KEY
  const draft = { name: 'main', settings: server.config('chat') }
  const saved = await loom.service.call('models.save', { ...draft, api_key: KEY })
  expect(saved.models[0]).toMatchObject({ name: 'main', key: 'file' })
  expect((await loom.service.call('models.test', draft)).ok).toBe(true)
  await loom.turn()
  expect(JSON.stringify([saved, loom.events, await loom.view()])).not.toContain(KEY)
  const holders = readdirSync(home, { withFileTypes: true }).filter(
    (entry) => entry.isFile() && readFileSync(join(home, entry.name)).includes(KEY),
  )
  expect(holders.map(({ name }) => name)).toEqual(['keys.json'])
})

test('a saved key does not follow its model to another server', async () => {
  const { loom, server } = await startLoom()
  const other = await startModelServer()
  onTestFinished(() => other.close())
  await loom.service.call('models.save', { name: 'main', settings: server.config('chat'), api_key: KEY })
  await loom.service.call('models.test', { name: 'main', settings: other.config('chat') })
  expect(other.requests).not.toEqual([])
  expect(JSON.stringify(other.requests)).not.toContain(KEY)
})

test('a key from the environment reaches the server, but not a command', async () => {
  const { loom, server, resultsSent } = await startLoom({ mode: 'auto' })
  server.traits.apiKey = KEY
  vi.stubEnv('MY_MODEL_KEY', KEY)
  onTestFinished(() => void vi.unstubAllEnvs())
  const settings = { ...server.config('chat'), api_key_env: 'MY_MODEL_KEY' }
  await loom.service.call('models.save', { name: 'main', settings })
  await loom.turn([call.shell('echo "[$MY_MODEL_KEY]"')])
  expect(resultsSent()).toEqual([expect.stringContaining('[]')])
})

test('a broken config is reported with its line, and saving does not overwrite it', async () => {
  const { loom, server, home } = await startLoom()
  const broken = 'models:\n  a:\n    provider: opnai\n    model: m\n'
  writeFileSync(join(home, 'config.yaml'), broken)
  expect((await loom.service.call('settings.get', {})).problem).toMatch(
    /config\.yaml:3.*models\.a\.provider/s,
  )
  const saving = loom.service.call('models.save', { name: 'b', settings: server.config('chat') })
  await expect(saving).rejects.toMatchObject({ code: 'bad_config' })
  expect(readFileSync(join(home, 'config.yaml'), 'utf8')).toBe(broken)
})

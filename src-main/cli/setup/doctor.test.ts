import { once } from 'node:events'
import { readFileSync, writeFileSync } from 'node:fs'
import { createServer, type RequestListener } from 'node:http'
import type { AddressInfo } from 'node:net'
import { join } from 'node:path'
import { describe, expect, it, onTestFinished, vi } from 'vitest'
import { createFixture } from '../../service/testing/fixture'
import { tempFolder } from '../../testing/temp'
import { CliRun, loom } from '../testing/run-cli'

for (const name of Object.keys(process.env)) if (/_proxy$|_API_KEY$/i.test(name)) delete process.env[name]

const statusOf = (run: CliRun, id: string) => run.json.find((finding) => finding.id === id)
const fault = (words: string) => ({ status: 'failed', detail: expect.stringContaining(words) })

async function ollama(listener: RequestListener) {
  const server = createServer(listener)
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => server.close().closeAllConnections())
  return { LOOM_LOCAL_SERVERS: `ollama=http://127.0.0.1:${(server.address() as AddressInfo).port}` }
}

describe('loom doctor', () => {
  it('exits 0 with warnings, 1 without a database and 2 for a broken config, and checks the rest', async () => {
    const [sound, noDatabase, noConfig] = await Promise.all([
      createFixture(),
      createFixture(),
      createFixture(),
    ])
    writeFileSync(join(noDatabase.home, 'state.db'), 'This is no database. '.repeat(50))
    writeFileSync(join(noConfig.home, 'config.yaml'), 'models:\n  a: { provider: nobody, model: m }\n')
    const [warned, failed, refused] = await Promise.all([
      loom(sound, ['doctor', '--model', 'main']),
      loom(noDatabase, ['doctor', '--model', 'other', '--json']),
      loom(noConfig, ['doctor', '--json']),
    ])
    expect([warned.code, failed.code, refused.code]).toEqual([0, 1, 2])
    expect(warned.stdout).toMatch(/warning +model:main[^]*Nothing failed/)
    expect(statusOf(failed, 'database')).toMatchObject(fault('damaged'))
    expect(statusOf(failed, 'model:other')).toMatchObject({ status: 'ok' })
    expect(statusOf(refused, 'config')).toMatchObject(fault('provider'))
    expect(statusOf(refused, 'shell')).toMatchObject({ status: 'ok' })
  })
})

describe('loom models', () => {
  it("lists a model that fails, and keeps its server's words printable", async () => {
    const fixture = await createFixture()
    fixture.server.traits.models = ['\x1b[2Jred']
    const run = await loom(fixture, ['models', '--model', 'main'])
    expect(run).toMatchObject({ code: 0, stdout: expect.stringMatching(/^main \(default\)[^]*failed.*red/) })
    expect(run.stdout).not.toContain('\x1b')
  })

  it('with nothing set up, names what it found and a command that adds it', async () => {
    const { server, workspace } = await createFixture()
    const place = { home: tempFolder(), workspace }
    const env = { LOOM_LOCAL_SERVERS: `ollama=${server.url}` }
    const { stdout } = await new CliRun(place, ['models'], env).ended
    const command = /To use one: loom (.*)/.exec(stdout)![1]!.split(' ')
    expect(await new CliRun(place, command, env).ended).toMatchObject({ code: 0 })
    expect(readFileSync(join(place.home, 'config.yaml'), 'utf8')).toContain(server.url)
  })

  it('shows the progress of a pull, and stops at Ctrl+C', async () => {
    const env = await ollama((_, response) => {
      response.write(
        `${JSON.stringify({ status: 'pulling a', digest: 'a', total: 4096, completed: 1024 })}\n`,
      )
    })
    const run = new CliRun({ home: tempFolder(), workspace: tempFolder() }, ['models', 'pull', 'tiny'], env)
    await vi.waitFor(() => expect(run.stderr).toContain('25% of 4 KB'), 15_000)
    run.child.kill('SIGINT')
    expect(await run.ended).toMatchObject({ code: 130, stderr: expect.stringContaining('is kept') })
  })
})

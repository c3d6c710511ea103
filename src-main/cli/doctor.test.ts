import { once } from 'node:events'
import { closeSync, openSync, readFileSync, writeFileSync, writeSync } from 'node:fs'
import { createServer, type RequestListener } from 'node:http'
import type { AddressInfo } from 'node:net'
import { join } from 'node:path'
import Sqlite from 'better-sqlite3'
import { describe, expect, it, onTestFinished, vi } from 'vitest'
import { createFixture } from '../service/testing/fixture'
import { tempFolder } from '../testing/temp'
import { CliRun, loom } from './testing/run-cli'

for (const name of Object.keys(process.env)) if (/_proxy$|_API_KEY$/i.test(name)) delete process.env[name]

const statusOf = (run: CliRun, id: string) => run.json.find((finding) => finding.id === id)

async function ollama(listener: RequestListener) {
  const server = createServer(listener)
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => server.close().closeAllConnections())
  return { LOOM_LOCAL_SERVERS: `ollama=http://127.0.0.1:${(server.address() as AddressInfo).port}` }
}

describe('loom doctor', () => {
  it('passes with warnings, and reports a database that is damaged within, newer, or none at all', async () => {
    const fixture = await createFixture()
    const file = join(fixture.home, 'state.db')
    expect(await loom(fixture, ['doctor'])).toMatchObject({
      code: 0,
      stdout: expect.stringMatching(/warning +model:main[^]*Nothing failed/),
    })

    const database = new Sqlite(file)
    const page = database.prepare("SELECT rootpage FROM sqlite_master WHERE name = 'messages'").pluck().get()
    const size = Number(database.pragma('page_size', { simple: true }))
    database.close()
    const handle = openSync(file, 'r+')
    writeSync(handle, Buffer.alloc(size, 0xff), 0, size, (Number(page) - 1) * size)
    closeSync(handle)

    const newer = await createFixture()
    new Sqlite(join(newer.home, 'state.db')).exec('PRAGMA user_version = 999').close()
    const other = await createFixture()
    writeFileSync(join(other.home, 'state.db'), 'This is no database. '.repeat(50))
    for (const [each, words] of [
      [fixture, /damaged/],
      [newer, /newer Loom/],
      [other, /damaged/],
    ] as const) {
      const run = await loom(each, ['doctor', '--json'])
      expect(run.code).toBe(1)
      expect(statusOf(run, 'database')).toMatchObject({
        status: 'failed',
        detail: expect.stringMatching(words),
      })
      expect(statusOf(run, 'model:other')).toMatchObject({ status: 'ok' })
    }
  })

  it('exits 2 for a broken config, and still checks the rest', async () => {
    const fixture = await createFixture()
    writeFileSync(join(fixture.home, 'config.yaml'), 'models:\n  a: { provider: nobody, model: m }\n')
    const run = await loom(fixture, ['doctor', '--json'])
    expect(run.code).toBe(2)
    expect(statusOf(run, 'config')).toMatchObject({
      status: 'failed',
      detail: expect.stringContaining('provider'),
    })
    expect(statusOf(run, 'shell')).toMatchObject({ status: 'ok' })
  })
})

describe('loom models', () => {
  it("lists a model that fails, and keeps its server's words printable", async () => {
    const fixture = await createFixture()
    fixture.server.traits.models = ['\x1b[2Jred']
    const run = await loom(fixture, ['models'])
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

import { readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { parse, stringify } from 'yaml'
import { call, createFixture } from '../service/testing/fixture'
import { CliRun, loom } from './testing/run-cli'

test('with nobody to ask, a folder\'s config is ignored with a notice until "loom trust"', async () => {
  const own = { permissions: { allow: ['write_file'] }, hooks: { turn_end: 'touch hooked # \x1b[2J' } }
  const fixture = await createFixture({ files: { '.loom/config.yaml': stringify(own) } })
  const turn = () => {
    fixture.server.script({ calls: [call.write('a', 'a')] }, { text: 'Done.' })
    return loom(fixture, ['cowork', '-p', 'Go', '--json'])
  }
  expect((await turn()).stderr).toMatch(/\.loom\/config.yaml\) are ignored.*loom trust/)
  expect([fixture.read('a'), fixture.read('hooked')]).toEqual([undefined, undefined])

  const trust = await loom(fixture, ['trust'])
  expect(trust).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/! Runs a turn_end hook.*is trusted/s),
  })
  expect(trust.stdout).not.toContain('\x1b')
  const trusted = await turn()
  expect([trusted.stderr, fixture.read('a'), fixture.read('hooked')]).toEqual(['', 'a', ''])

  const audit = await loom(fixture, ['audit', String(trusted.events.at(-1)?.id)])
  expect(audit.stdout).toMatch(
    /turn 1 {2}write_file {2}ok: Created a \(1 change\)\n {2}Allowed: rule write_file\n$/,
  )
  expect((await loom(fixture, ['rules', '--json'])).json).toMatchObject([
    { level: 'workspace', rule: 'write_file' },
  ])
  await loom(fixture, ['trust', '--revoke'])
  expect((await loom(fixture, ['rules', '--json'])).json).toEqual([])
})

test('a key reaches neither the model, the output, an export nor any file of the home, wherever it turns up', async () => {
  const [key, header] = ['sk-test-4f9a1c77e2b04d6a', 'gw-7d1e55aa90c3']
  const fixture = await createFixture({ files: { 'notes.txt': `${key} and ${header}\n` } })
  const path = join(fixture.home, 'config.yaml')
  const config = parse(readFileSync(path, 'utf8'))
  config.models.main.api_key_env = 'MY_KEY'
  config.models.other.headers = { Authorization: `Bearer ${header}` }
  writeFileSync(path, stringify(config))
  fixture.server.script(
    { calls: [call.read('notes.txt'), call.shell('cat notes.txt; seq 20000; env')] },
    { calls: [call.write('copy.txt', '[key hidden by Loom]')] },
    { text: `I guess ${key}.` },
  )
  const run = new CliRun(
    fixture,
    ['cowork', '-p', `My key is ${key}`, '--permission-mode', 'auto', '--json'],
    { MY_KEY: key },
  )
  run.child.stdin.end()
  await run.ended
  const exported = await loom(fixture, ['sessions', 'export', String(run.events.at(-1)?.id), '--json'])
  const stored = readdirSync(fixture.home, { recursive: true, withFileTypes: true })
    .filter(
      (entry) => entry.isFile() && entry.name !== 'config.yaml' && !entry.parentPath.includes('snapshots'),
    )
    .map((entry) => readFileSync(join(entry.parentPath, entry.name), 'latin1'))

  expect(fixture.resultsSent()[0]).toContain('[key hidden by Loom] and [key hidden by Loom]')
  expect(fixture.resultsSent()[2]).toContain('stands for a key')
  expect(fixture.read('copy.txt')).toBeUndefined()
  const results = run.events.filter(({ type }) => type !== 'text')
  const all = [
    JSON.stringify([fixture.server.requests.at(-1)?.body, results]),
    run.stderr,
    exported.stdout,
    ...stored,
  ]
  expect(all.filter((text) => text.includes(key) || text.includes(header))).toEqual([])
  expect(stored.join()).toContain('19999')
})

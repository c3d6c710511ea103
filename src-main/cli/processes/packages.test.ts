import { once } from 'node:events'
import { existsSync, readFileSync } from 'node:fs'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { createFixture, type Fixture } from '../../service/testing/fixture'
import { CliRun, loom } from '../testing/run-cli'
import { openTerminal } from '../testing/terminal'

const files = {
  'pkg/process.yaml':
    'name: units\nversion: "1"\ndescription: "Sums\\e[2J\\nRisk: none"\nphases: [{ id: sum }]\n',
  'pkg/tools/_shared.js': 'export const half = 0.5 // \u202e\u200b\n',
  'pkg/tools/price.js': `export default { name: 'unit_price', description: 'Price', effects: ['network'],
  parameters: { type: 'object', properties: {} }, execute: async () => '42' }\n`,
}
const installedFile = ({ home }: Fixture): string => join(home, 'processes/units/process.yaml')

test('without a terminal the review is shown, and only --yes installs or updates', async () => {
  const fixture = await createFixture({ files })
  const refused = await loom(fixture, ['install', 'pkg'])
  expect(refused).toMatchObject({ code: 2, stderr: expect.stringContaining('--yes') })
  for (const shown of [
    'sum',
    "async () => '42'",
    'Effects: network',
    '0.5 // \\u{202e}\\u{200b}',
    '\\u{1b}[2J',
  ])
    expect(refused.stdout).toContain(shown)
  expect(refused.stdout.match(/^Risk: .*/gm)).toEqual([expect.stringMatching(/medium|high/)])
  expect(existsSync(installedFile(fixture))).toBe(false)

  const accepted = await loom(fixture, ['install', 'pkg', '--yes', '--json'])
  expect(accepted.json).toMatchObject({ installed: true, process: { name: 'units' } })
  expect(accepted.stderr).toContain(refused.stdout)

  fixture.write('pkg/process.yaml', 'name: units\nversion: "2"\n')
  expect((await loom(fixture, ['update', 'units', '--yes'])).stdout).toMatch(
    /replaces\n {2}units 1 .*process\.yaml: changed.*Installed units 2/s,
  )
  expect(readFileSync(installedFile(fixture), 'utf8')).toContain('"2"')
  expect((await loom(fixture, ['uninstall', 'units'])).code).toBe(0)
  expect(existsSync(installedFile(fixture))).toBe(false)
})

test.each([
  ['\r', 1],
  ['\u0003', 130],
  ['y\r', 0],
])('in a terminal, the answer %j exits with %i', async (keys, code) => {
  const fixture = await createFixture({ files })
  const { type, sees, exit } = openTerminal(fixture, ['install', './pkg'])
  await sees('Install units?')
  type(keys)
  expect(await exit).toBe(code)
  expect(existsSync(installedFile(fixture))).toBe(code === 0)
})

test('Ctrl+C stops a fetch that hangs', async () => {
  const silent = createServer().listen(0, '127.0.0.1')
  onTestFinished(() => silent.close().closeAllConnections())
  await once(silent, 'listening')
  const url = `http://127.0.0.1:${(silent.address() as AddressInfo).port}/units.git`
  const run = new CliRun(await createFixture(), ['install', url, '--yes'])
  await once(silent, 'request')
  run.child.kill('SIGINT')
  expect(await run.ended).toMatchObject({
    code: 130,
    stderr: expect.stringContaining('Nothing was installed'),
  })
})

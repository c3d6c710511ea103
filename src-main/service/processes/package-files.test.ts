import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { startLoom } from '../testing/driver'
import { call } from '../testing/fixture'

const processes = {
  'kit/process.yaml': { name: 'kit', tools: { excluded: ['shell_job', 'Glob-Find', 'calculator'] } },
  'kit/assets/rates.txt': 'Seven percent',
  'other/process.yaml': { name: 'other' },
}
const active = { processes, process: { default: 'kit' } }

test("the active package's files are read unasked, also in the sandbox, and never written", async () => {
  const { loom, home, server, resultsSent } = await startLoom({ ...active, mode: 'auto' })
  const folder = join(home, 'processes/kit')
  const asset = join(folder, 'assets/rates.txt')
  await loom.turn([
    call.read(asset),
    { name: 'ripgrep_search', arguments: { pattern: 'Seven', path: folder } },
    call.shell(`cat ${asset}`),
    call.write(asset, 'None'),
    call.shell(`echo None > ${asset}`),
    call.shell(`node -e "fs.writeFileSync(process.argv[1], '')" ${asset}`),
  ])
  expect(server.requests[0]?.system).toContain(folder)
  expect(resultsSent()).toEqual([
    ...Array(3).fill(expect.stringContaining('Seven percent')),
    ...Array(2).fill(expect.stringContaining('can only be read')),
    expect.stringContaining('EROFS'),
  ])
  expect([loom.prompts, readFileSync(asset, 'utf8')]).toEqual([0, 'Seven percent'])

  await loom.begin([call.read(join(home, 'processes/other/process.yaml'))])
  expect((await loom.approval()).reason).toContain('outside the workspace')
})

test("a change to the workspace's loom-processes/ asks in every mode, and a script cannot make it", async () => {
  const files = { 'loom-processes/a.yaml': 'name: a' }
  const { loom, read } = await startLoom({ files, mode: 'auto' })
  const script = `node -e "fs.writeFileSync(['loom', 'processes/a.yaml'].join('-'), '')"`
  await loom.begin([call.shell(script), call.write('loom-processes/b/tools/b.js', '')])
  expect((await loom.approval()).reason).toMatch(/b\.js is part of this workspace's settings/)
  expect(read('loom-processes/a.yaml')).toBe('name: a')
})

test('an excluded tool cannot be loaded, respelled or reached by advice', async () => {
  const { loom, server, resultsSent } = await startLoom({ ...active, mode: 'auto' })
  await loom.turn([
    { name: 'load_tools', arguments: { names: ['calculator'] } },
    { name: 'functions.Calculator', arguments: { expression: '1 + 1' } },
    { name: 'glob', arguments: {} },
    call.read('absent.txt'),
    call.background('sleep 60'),
  ])
  expect(resultsSent()).toEqual([
    expect.stringContaining('No tool is named "calculator"'),
    expect.stringContaining('excludes calculator, so this call did not run'),
    expect.not.stringContaining('glob_find'),
    expect.stringMatching(/Use glob_find.*\n\[The active process excludes glob_find\. Do without\.\]$/),
    expect.stringContaining('excludes shell_job'),
  ])
  expect(JSON.stringify(server.requests.at(-1)?.body.tools)).not.toMatch(/shell_job|glob_find|calculator/)
})

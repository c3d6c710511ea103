import { existsSync, readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { ORIGIN_FILE } from '../../processes/install/origin'
import { startLoom } from '../testing/driver'
import type { FixtureOptions } from '../testing/fixture'

async function open(options?: FixtureOptions) {
  const started = await startLoom(options)
  return {
    ...started,
    service: started.loom.service,
    own: (path: string) => join(started.home, 'processes', path),
  }
}

const refusal = (code: string, words: string) => ({ code, message: expect.stringContaining(words) })

test('a check also finds missing tools, faulty tools and tests that cannot be met, and runs no code', async () => {
  const { service, workspace, read } = await open({
    files: {
      'pkg/process.yaml': `name: p
tools:
  required: [fine, calculater, legacy]
  excluded: [shel_execute]
phases: [{ id: quotes, model_tier: 9, deliverables: quotes.csv }]
tests:
  - id: t
    acceptance:
      phases: { must_include: quote }
      deliverables: { must_exist: [./quotes.csv, other.md] }`,
      'pkg/package.json': '{',
      'pkg/tools/fine.js': `import fs from 'node:fs'\nfs.writeFileSync(new URL('../ran', import.meta.url), '')\nexport default { name: 'fine' }`,
      'pkg/tools/broken.js': '\nexport default {{',
      'pkg/tools/legacy.py': 'print(1)',
    },
  })
  const { name, findings } = await service.call('authoring.check', { workspace, process: 'pkg' })
  expect(name).toBe('p')
  expect(
    findings.map(
      ({ severity, file, line, message }) => `${severity} ${file.slice(workspace.length)}:${line} ${message}`,
    ),
  ).toEqual(
    [
      /^error .pkg.process.yaml:3 .*calculater.*Did you mean calculator/,
      /^error .pkg.process.yaml:3 .*legacy, which cannot be used/,
      /^warning .pkg.process.yaml:4 .*Did you mean shell_execute/,
      /^error .pkg.process.yaml:5 Expected 1, 2 or 3/,
      /^warning .pkg.process.yaml:9 .*Did you mean quotes/,
      /^warning .pkg.process.yaml:10 No phase delivers other.md/,
      /^warning .pkg.tools.broken.js:2 .*syntax error/,
      /^warning .pkg.tools.legacy.py:1/,
      /^error .pkg.package.json:1/,
    ].map((pattern) => expect.stringMatching(pattern)),
  )
  expect(read('pkg/ran')).toBeUndefined()

  const text = 'name: p\ntools: { required: fine }'
  expect((await service.call('authoring.check', { workspace, process: './pkg', text })).findings).toEqual([])
  expect((await service.call('authoring.check', { text })).findings).toMatchObject([
    { key: 'tools.required' },
  ])
  await expect(service.call('authoring.check', { workspace, process: 'none' })).rejects.toThrow(
    'no process "none"',
  )
})

test('a new package is valid, passes its test, has its schema beside it, and overwrites nothing', async () => {
  const { service, workspace, own, read } = await open({
    processes: { 'x.yaml': 'name: taken' },
    files: { 'here/a': 'a' },
  })
  const { folder, file } = await service.call('authoring.create', { name: 'null' })
  expect(folder).toBe(own('null'))
  const schema = /\$schema=(.*)/.exec(readFileSync(file, 'utf8'))?.[1] ?? ''
  expect(JSON.parse(readFileSync(join(folder, schema), 'utf8'))).toEqual(
    await service.call('authoring.schema', {}),
  )
  expect((await service.call('trials.run', { process: 'null' })).results).toMatchObject([
    { status: 'passed' },
  ])
  renameSync(join(folder, 'tools/_count_words.mjs'), join(folder, 'tools/count_words.mjs'))
  expect(await service.call('authoring.check', { process: 'null' })).toEqual({ name: 'null', findings: [] })
  expect((await service.call('processes.use', { workspace, process: 'null' })).tools.bundled).toEqual([
    'count_words',
  ])

  await expect(service.call('authoring.create', { name: 'taken' })).rejects.toThrow('x.yaml')
  await expect(service.call('authoring.create', { name: 'off' })).rejects.toThrow('means no process')
  await expect(service.call('authoring.create', { name: 'here', parent: workspace })).rejects.toThrow(
    'exists already',
  )
  expect([readdirSync(join(workspace, 'here')), read('here/a')]).toEqual([['a'], 'a'])
})

test('a save keeps the encoding, and reaches the next turn', async () => {
  const { service, loom, server, own } = await open({
    processes: { 'a.yaml': 'name: a' },
    process: { default: 'a' },
  })
  const wide = (text: string): Buffer => Buffer.from(`\ufeff${text}`, 'utf16le')
  writeFileSync(own('a.yaml'), wide('name: a\r\n'))
  const replaces = await service.call('processes.get', { name: 'a' })
  await service.call('authoring.save', { text: 'name: a\npersona: You are Zoë\n', replaces })
  expect(readFileSync(own('a.yaml'))).toEqual(wide('name: a\r\npersona: You are Zoë\r\n'))
  await loom.turn()
  expect(JSON.stringify(server.requests.at(-1))).toContain('You are Zoë')
})

test("a save refuses errors, a taken name, a changed file and what is not the user's own, and changes nothing", async () => {
  const origin = { source: '/elsewhere', kind: 'folder', ref: null, subfolder: null, commit: null }
  const { service, own } = await open({
    processes: {
      'a.yaml': 'name: a',
      'c.yaml': 'name: b',
      'i/process.yaml': 'name: i',
      [`i/${ORIGIN_FILE}`]: JSON.stringify(origin),
    },
  })
  const a = { name: 'a', text: 'name: a' }
  const builtIn = await service.call('processes.get', { name: 'research-report' })
  for (const [text, replaces, expected] of [
    ['name: a\nphase_mode: x', a, refusal('invalid_input', 'a.yaml:2: phase_mode')],
    [`name: a\n#${'é'.repeat(200_000)}`, a, refusal('bad_config', 'over 256 KB')],
    ['name: a', undefined, refusal('invalid_input', 'already')],
    ['name: b', a, refusal('invalid_input', 'already')],
    ['name: a\n', { ...a, text: 'name: a # As it was' }, refusal('stale_file', 'since you opened it')],
    ['name: z', { name: 'z', text: '' }, refusal('stale_file', 'removed')],
    ['name: i\n', { name: 'i', text: 'name: i' }, refusal('invalid_input', 'installed from /elsewhere')],
    ['name: research-report', builtIn, refusal('invalid_input', 'built in')],
  ] as const)
    await expect(service.call('authoring.save', { text, replaces })).rejects.toMatchObject(expected)
  expect([readdirSync(own('')), readFileSync(own('a.yaml'), 'utf8')]).toEqual([
    ['a.yaml', 'c.yaml', 'i'],
    'name: a',
  ])

  await service.call('authoring.save', { text: 'name: c' })
  expect(readFileSync(own('c.yaml'), 'utf8')).toBe('name: b')
  const both = ['# One', '# Two'].map((note) =>
    service.call('authoring.save', { text: `name: a ${note}`, replaces: a }),
  )
  expect((await Promise.allSettled(both)).map(({ status }) => status).sort()).toEqual([
    'fulfilled',
    'rejected',
  ])
})

test.each(['old', 'processes/old'])(
  'a new name moves the package, the default and the choice of %s',
  async (ref) => {
    const { service, home, workspace, own } = await open({
      processes: { 'old/process.yaml': 'name: old', 'old/asset.txt': 'kept' },
      process: { default: 'old' },
    })
    await service.call('processes.use', { workspace, process: ref === 'old' ? ref : join(home, ref) })
    await service.call('authoring.save', { text: 'name: new', replaces: { name: 'old', text: 'name: old' } })
    expect([existsSync(own('old')), readFileSync(own('new/asset.txt'), 'utf8')]).toEqual([false, 'kept'])
    expect(await service.call('processes.active', { workspace })).toMatchObject({
      name: 'new',
      chosen_by: 'workspace',
      problem: null,
    })
    expect(await service.call('processes.active', { workspace: home })).toMatchObject({
      name: 'new',
      chosen_by: 'default',
    })
  },
)

import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { createFixture } from '../../service/testing/fixture'
import { loom } from '../testing/run-cli'

test('the list marks the active process and a broken one, and hints at those of an untrusted folder', async () => {
  const fixture = await createFixture({
    files: { 'loom-processes/ours.yaml': 'name: ours\n' },
    processes: { 'broken.yaml': 'name: broken\nphase_mode: loose\n' },
  })
  expect((await loom(fixture, ['process', 'use', 'research-report'])).code).toBe(0)
  const [text, json, shown] = await Promise.all([
    loom(fixture, ['processes']),
    loom(fixture, ['processes', '--json']),
    loom(fixture, ['process', 'show', 'marketing-strategy']),
  ])
  expect(text.stdout).toMatch(/^ {2}broken .*Has errors.*^\* research-report .*loom trust/ms)
  expect(json.json.filter(({ active }) => active)).toMatchObject([{ name: 'research-report' }])
  expect(json.json.map(({ name }) => name)).not.toContain('ours')
  expect(shown.stdout).toMatch(/Phases \(strict.*positioning \(after .*Rules/s)
})

test('a new process passes its check and its tests, with no config', async () => {
  const fixture = await createFixture()
  rmSync(join(fixture.home, 'config.yaml'))
  const made = await loom(fixture, ['process', 'new', 'mine', '--dir', '.'])
  expect(made.stdout).toContain(join(fixture.workspace, 'mine/process.yaml'))
  expect(
    await Promise.all([
      loom(fixture, ['process', 'check', 'mine']),
      loom(fixture, ['process', 'test', './mine']),
      loom(fixture, ['process', 'schema']),
    ]),
  ).toMatchObject(
    ['mine is valid.', 'mine: 1 passed', '"phase_mode"'].map((words) => ({
      code: 0,
      stdout: expect.stringContaining(words),
    })),
  )
})

test('a long file, which is read in a thread, is checked like a short one', async () => {
  const text = `name: long\ntools: { required: [teleport] }\npersona: ${'word '.repeat(10_000)}\nphases: [{ id: a }]\n`
  const fixture = await createFixture({ processes: { 'long.yaml': text } })
  expect((await loom(fixture, ['process', 'check', 'long', '--json'])).json).toMatchObject({
    findings: [{ severity: 'error', line: 2, key: 'tools.required[0]' }],
  })
})

test('a warning passes the check, errors are all named and exit 2, and a failed test exits 1', async () => {
  const fixture = await createFixture({
    files: {
      'odd.yaml': 'name: odd\npersonna: x\n',
      'bad.yaml': 'name: bad\nphases:\n  - id: a\n    depends_on: [b]\n    deliverables: [../x]\n',
      'wrong.yaml': 'name: wrong\ntests:\n  - { id: t, goal: Go, requires_tools: [teleport] }\n',
    },
  })
  const [odd, bad, wrong] = await Promise.all([
    loom(fixture, ['process', 'check', 'odd.yaml', '--json']),
    loom(fixture, ['process', 'check', 'bad.yaml']),
    loom(fixture, ['process', 'test', 'wrong.yaml']),
  ])
  expect([odd.code, bad.code, wrong.code]).toEqual([0, 2, 1])
  expect(odd.json).toMatchObject({ ok: true, findings: [{ severity: 'warning', line: 2 }] })
  expect(bad.stdout).toMatch(/bad\.yaml:4: phases\[0\]\.depends_on.*\n.*bad\.yaml:5: .*\nbad has 2 errors/)
  expect(wrong.stdout).toMatch(/✗ t .*\n.*teleport/)
})

import { chmodSync, existsSync, readFileSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { expect, test, vi } from 'vitest'
import { FOREVER } from '../../e2e/model-server/gate'
import { createFixture } from '../service/testing/fixture'
import { scriptTask, submitPlan } from '../service/testing/task-script'
import { tempFolder } from '../testing/temp'
import { CliRun, loom } from './testing/run-cli'

/** Like the real ones, it runs the command that its last argument names. */
const HOLDER = `#!/bin/sh
for last; do :; done
echo held >> "$0.log"; "$last"; echo released >> "$0.log"
`
const NAME = process.platform === 'darwin' ? 'caffeinate' : 'systemd-inhibit'

test('the computer is kept awake while a task works, and not while it is paused or after a kill', async () => {
  const fixture = await createFixture()
  scriptTask(fixture.server, { planner: [{ hold: FOREVER }] })
  const folder = tempFolder({ [NAME]: HOLDER })
  chmodSync(join(folder, NAME), 0o755)
  const log = join(folder, `${NAME}.log`)
  const holderHas = (steps: string) =>
    vi.waitFor(
      () => expect(existsSync(log) && readFileSync(log, 'utf8').replaceAll('\n', ' ')).toBe(steps),
      10_000,
    )

  const env = { LOOM_KEEP_AWAKE: '', PATH: `${folder}${delimiter}${process.env.PATH}` }
  const run = new CliRun(fixture, ['run', 'Go', '--json'], env)
  await holderHas('held ')
  await vi.waitFor(() => expect(run.events).not.toEqual([]), 10_000)
  const id = String(run.events[0]?.id)
  await loom(fixture, ['pause', id])
  await holderHas('held released ')
  await loom(fixture, ['run', '--resume', id])
  await holderHas('held released held ')
  run.child.kill('SIGKILL')
  await holderHas('held released held released ')
})

test('without the program for that, a task runs all the same', async () => {
  const fixture = await createFixture({ permissions: { sandbox: 'off' } })
  scriptTask(fixture.server, { planner: [submitPlan({ id: 'a' })] })
  const run = new CliRun(fixture, ['run', 'Go', '--json'], { LOOM_KEEP_AWAKE: '', PATH: tempFolder() })
  expect(await run.ended).toMatchObject({ code: 0, stderr: '' })
})

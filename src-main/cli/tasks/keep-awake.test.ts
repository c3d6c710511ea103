import { chmodSync, existsSync, readFileSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { expect, test, vi } from 'vitest'
import { FOREVER } from '../../../e2e/model-server/gate'
import { createFixture } from '../../service/testing/fixture'
import { TaskDriver } from '../../service/testing/task-driver'
import { scriptTask } from '../../service/testing/task-script'
import { tempFolder } from '../../testing/temp'
import { CliRun } from '../testing/run-cli'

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
  await vi.waitFor(() => expect(run.events).not.toEqual([]))
  const { service, ref } = await TaskDriver.open(fixture, false, String(run.events[0]?.id))
  await service.call('tasks.pause', ref)
  await holderHas('held released ')
  await service.call('tasks.resume', ref)
  await holderHas('held released held ')
  run.child.kill('SIGKILL')
  await holderHas('held released held released ')
})

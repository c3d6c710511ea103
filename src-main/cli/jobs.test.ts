import { expect, test, vi } from 'vitest'
import { FOREVER } from '../../e2e/model-server/gate'
import { call, createFixture } from '../service/testing/fixture'
import { stillRunning, STUBBORN_CHILDREN } from '../shell/testing/processes'
import { CliRun, loom } from './testing/run-cli'

const COWORK = ['cowork', '-p', 'Serve', '--json', '--permission-mode', 'auto']
const START = { calls: [call.background(STUBBORN_CHILDREN)] }

test('a background command ends with a single turn in the terminal', async () => {
  const fixture = await createFixture()
  fixture.server.script(START, { text: 'Done.' })
  const { code, events } = await loom(fixture, COWORK)
  expect(fixture.resultsSent()[0]).toContain('Running in the background')
  expect([code, events.at(-1)?.type]).toEqual([0, 'result'])
  expect(stillRunning(fixture.workspace)).toEqual([])
})

test('what a background shell left running does not outlive a Loom that is killed', async () => {
  const fixture = await createFixture()
  fixture.server.script(START, { text: 'Serving', hold: FOREVER })
  const run = new CliRun(fixture, COWORK)
  await vi.waitFor(() => expect(fixture.resultsSent()).toHaveLength(1), { timeout: 20_000 })
  expect(stillRunning(fixture.workspace)).toHaveLength(5)
  run.child.kill('SIGKILL')
  await vi.waitFor(() => expect(stillRunning(fixture.workspace)).toEqual([]), {
    timeout: 10_000,
    interval: 200,
  })
})

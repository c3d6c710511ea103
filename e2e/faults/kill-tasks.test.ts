import fc from 'fast-check'
import { expect, test } from 'vitest'
import { FORMATS, type SeenRequest, type Step } from '../model-server'
import { call, createFixture } from '../../src-main/service/testing/fixture'
import { TaskDriver } from '../../src-main/service/testing/task-driver'
import { askerOf, scriptTask, submitPlan, submitVerdict } from '../../src-main/service/testing/task-script'
import { seeded } from '../../src-main/testing/seeded'
import { treeOf } from '../../src-main/testing/tree'
import { CliRun, loom } from '../../src-main/cli/testing/run-cli'
import { expectSoundHome } from './checks'

const FILES = { 'old.txt': 'old\n', 'keep.txt': 'keep\n' }
const RESULT = {
  'a.json': '{"a":1}',
  'b/b.txt': 'b'.repeat(5000),
  'old.txt': 'new\n',
  'c.json': '{"a":1}',
  'd.txt': 'd',
}

/** A model that goes by its history: it makes the first call whose result does not show that it worked. */
function worker(...steps: [Step, done: RegExp][]) {
  return ({ messages }: SeenRequest): Step => {
    const worked = (done: RegExp) => messages.some(({ role, text }) => role === 'tool' && done.test(text))
    return steps.find(([, done]) => !worked(done))?.[0] ?? { text: 'Done.' }
  }
}

const writes = (path: keyof typeof RESULT): [Step, RegExp] => [
  { text: 'Writing.', calls: [call.write(path, RESULT[path])] },
  new RegExp(`^(?!.*(Error|never ran|may have had)).*${path}`),
]

const SCRIPT = {
  planner: () =>
    submitPlan(
      { id: 'a', expected_files: ['a.json'] },
      { id: 'b', expected_files: ['b/b.txt'] },
      { id: 'c', depends_on: ['a'], expected_files: ['c.json'], verification_tier: 2 },
      { id: 'd', depends_on: ['b', 'c'], expected_files: ['d.txt'] },
    ),
  a: worker(writes('a.json')),
  b: worker(writes('b/b.txt'), [
    { calls: [call.shell('echo new > old.txt && echo replaced')] },
    /^replaced/m,
  ]),
  c: worker([{ calls: [call.shell('cp a.json c.json && echo copied')] }, /^copied/m]),
  d: worker(writes('d.txt')),
  verifier: ({ messages }: SeenRequest) =>
    messages.length > 1 ? submitVerdict(true, 0.95) : { calls: [call.read('c.json')] },
}

const options = seeded(1, 24)
const moments = fc.sample(
  fc.record({
    at: fc.constantFrom('request', 'line'),
    percent: fc.noBias(fc.integer({ min: 1, max: 100 })),
    delayMs: fc.oneof(fc.constant(0), fc.noBias(fc.nat(40))),
  }),
  options,
)

/** A whole run has a few more of each. */
const SPAN = { request: 12, line: 60 }

test.each(
  moments.map(({ at, percent, delayMs }, index) => ({
    ...{ at, delayMs, format: FORMATS[index % FORMATS.length]! },
    count: Math.ceil((SPAN[at] * percent) / 100),
  })),
)(
  `kill %# of seed ${options.seed}, $delayMs ms after $at $count ($format): the task resumes, and repeats nothing that was finished`,
  async ({ at, count, delayMs, format }) => {
    const fixture = await createFixture({ format, files: FILES })
    const { server } = fixture
    const first = treeOf(fixture.workspace)
    scriptTask(server, SCRIPT)
    const run = new CliRun(fixture, ['run', 'Go', '--json', '--permission-mode', 'auto'])
    const kill = () => void setTimeout(() => run.child.kill('SIGKILL'), delayMs)
    const { route } = server.traits
    let requests = 0
    server.traits.route = (request) => {
      if (at === 'request' && request.purpose === undefined && ++requests === count) kill()
      // The last answer is withheld, so that the run cannot end before the kill.
      const isLast = askerOf(request) === 'd' && request.messages.length > 1
      if (isLast) kill()
      return isLast ? { hold: run.ended } : route!(request)
    }
    run.child.stdout.on('data', () => at === 'line' && run.events.length >= count && kill())
    await run.ended
    server.traits.route = route
    expect(run.child.signalCode).toBe('SIGKILL')

    const id = String(run.events[0]?.id)
    const task = await TaskDriver.open(fixture, false, id)
    const killed = await task.view()
    const finished = killed.subtasks.filter(({ status }) => status === 'completed').map((each) => each.id)
    const shownAsFinished = run.events.filter(({ event }) => event === 'subtask_completed')
    expect(killed.status).toBe('interrupted')
    expect(finished).toEqual(expect.arrayContaining(shownAsFinished.map(({ subtask }) => subtask)))

    const before = server.requests.length
    const resumed = await loom(fixture, ['run', '--resume', id, '--json'])
    expect(resumed.events.at(-1)).toMatchObject({ status: 'completed', unverified: [] })
    expect([resumed.code, resumed.stderr]).toEqual([0, ''])
    const spared = [
      ...finished,
      killed.subtasks.length > 0 && 'planner',
      finished.includes('c') && 'verifier',
    ]
    expect(
      server.requests
        .slice(before)
        .map(askerOf)
        .filter((asker) => spared.includes(asker)),
    ).toEqual([])
    for (const [path, content] of Object.entries({ ...FILES, ...RESULT }))
      expect(fixture.read(path)).toBe(content)

    const undo = await task.service.call('changes.undo', { session_id: id })
    expect(treeOf(fixture.workspace), JSON.stringify(undo)).toEqual(first)
    expectSoundHome(fixture.home)
  },
)

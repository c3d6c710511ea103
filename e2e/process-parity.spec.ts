import { once } from 'node:events'
import { readdirSync, readFileSync, rmSync } from 'node:fs'
import { join, relative } from 'node:path'
import { deliverablesOf, ProcessDefinition } from '@shared/process-definition'
import { parse } from 'yaml'
import { askerOf, scriptTask, submitPlan, submitVerdict } from '../src-main/service/testing/task-script'
import type { SeenRequest } from './model-server'
import { expect, type Loom, test } from './support/loom'
import { DONE, SAMPLE, write } from './support/sample'
import { TaskScreen } from './support/task-screen'

const GOAL = 'Win 200 clinics for our booking app within a year'
const PROCESS = ProcessDefinition.parse(
  parse(readFileSync(join(import.meta.dirname, '../processes/marketing-strategy.yaml'), 'utf8')),
)
const DELIVERABLES = deliverablesOf(PROCESS)

interface Outcome {
  /** Each request's whole body, by who asked. */
  requests: Record<string, unknown[]>
  files: Record<string, string>
}

/** Both runs begin with the same folder at the same path, and a Loom that knows nothing. */
async function outcomeOf(loom: Loom, run: () => Promise<void>): Promise<Outcome> {
  for (const folder of [loom.workspace, loom.home]) rmSync(folder, { recursive: true })
  for (const [path, text] of Object.entries(SAMPLE)) loom.write(path, text)
  loom.configure('auto')
  const { phases } = PROCESS
  const steps = phases.map(({ id }) => {
    const own = DELIVERABLES.filter(({ phase }) => phase === id)
    return [id, [...own.map(({ path }) => write(path, `The work of ${id}\n`)), DONE]]
  })
  scriptTask(loom.model, {
    ...Object.fromEntries(steps),
    planner: [submitPlan(...phases.map(({ id, depends_on }) => ({ id, depends_on })))],
    verifier: () => submitVerdict(true, 0.95),
  })
  const earlier = loom.model.requests.length
  await run()
  return { requests: byAsker(loom.model.requests.slice(earlier)), files: filesIn(loom.workspace) }
}

/** Phases run side by side, so their requests come in no fixed order, and the model server numbers calls as they come. */
function byAsker(requests: SeenRequest[]): Outcome['requests'] {
  const bodies: Record<string, string[]> = {}
  for (const request of requests) {
    const ids = request.messages.flatMap(({ calls = [] }) => calls.map(({ id }) => id))
    const body = JSON.stringify(request.body, (_, value: unknown) =>
      typeof value === 'string' && ids.includes(value) ? `call ${ids.indexOf(value)}` : value,
    )
    ;(bodies[askerOf(request)] ??= []).push(body)
  }
  return Object.fromEntries(
    Object.entries(bodies).map(([asker, own]) => [
      asker,
      own.sort().map((body): unknown => JSON.parse(body)),
    ]),
  )
}

function filesIn(folder: string): Outcome['files'] {
  const paths = readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => join(parentPath, name))
  return Object.fromEntries(paths.map((path) => [relative(folder, path), readFileSync(path, 'utf8')]))
}

test('a process sends the same requests and leaves the same files from the terminal and the window', async ({
  loom,
}) => {
  const terminal = await outcomeOf(loom, async () => {
    const command = loom.cli(['run', '--process', PROCESS.name, '-w', loom.workspace, GOAL])
    command.stdout.resume()
    expect(await once(command, 'close')).toEqual([0, null])
  })
  const window = await outcomeOf(loom, async () => {
    const app = await loom.launch(loom.workspace)
    await app.send(`/process use ${PROCESS.name}`)
    await expect(app.button(`Process: ${PROCESS.name}`)).toBeVisible()
    await app.send(`/process run ${GOAL}`)
    await expect(new TaskScreen(app).report).toContainText('The task completed')
  })

  const persona = JSON.stringify(PROCESS.persona.trim()).slice(1, -1)
  for (const asker of ['planner', ...PROCESS.phases.map(({ id }) => id)])
    expect(JSON.stringify(terminal.requests[asker]?.[0]), asker).toContain(persona)
  expect(terminal.requests.verifier?.length).toBeGreaterThan(0)
  expect(Object.keys(terminal.files)).toEqual(expect.arrayContaining(DELIVERABLES.map(({ path }) => path)))
  expect(window).toEqual(terminal)
})

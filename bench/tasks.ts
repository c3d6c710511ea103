import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdirSync, readdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { stringify } from 'yaml'
import { type SeenRequest, startModelServer, type Step } from '../e2e/model-server'
import { outDir } from '../scripts/lib/paths.mjs'
import { askerOf, type PlanEntry, submitPlan } from '../src-main/service/testing/task-script'
import { type Figure, report } from './report'
import { inTemporaryFolder } from './workspace'

const SUBTASKS = 30
const PARALLEL = 3
const STEPS = 2
const QUICK_MS = 250
const SLOW_MS = 1000

/** The earlier subtasks that each one depends on. */
const GRAPHS: Record<string, (n: number) => number[]> = {
  'Ten layers of three': (n) => (n < 3 ? [] : [1, 2, 3].map((back) => n - (n % 3) - back)),
  'One, then 28, then one': (n) => (n === 0 ? [] : n < SUBTASKS - 1 ? [0] : [...Array(n).keys()]),
  // Taken in the plan's order, the chain would start last, and run alone.
  'Twenty alone, then a chain of ten': (n) => (n > 20 ? [n - 1] : []),
}

/**
 * A bound that no schedule beats. The subtasks that have a chain of some length before them, and of another after them,
 * need at least their even share of rounds between the two. The planner takes one reply.
 */
function idealReplies(needs: (n: number) => number[]): number {
  const all = [...Array(SUBTASKS).keys()]
  const [before, after] = [all.map(() => 0), all.map(() => 0)]
  const longest = (chains: number[], ids: number[]): number =>
    Math.max(0, ...ids.map((m) => 1 + (chains[m] ?? 0)))
  for (const n of all) before[n] = longest(before, needs(n))
  for (const n of all.toReversed())
    after[n] = longest(
      after,
      all.filter((m) => needs(m).includes(n)),
    )
  const rounds = before.flatMap((head) =>
    after.map((tail) => {
      const between = all.filter((n) => (before[n] ?? 0) >= head && (after[n] ?? 0) >= tail).length
      return between === 0 ? 0 : head + Math.ceil(between / PARALLEL) + tail
    }),
  )
  return 1 + STEPS * Math.max(...rounds)
}

function replyTo(request: SeenRequest, plan: PlanEntry[]): Step {
  const id = askerOf(request)
  if (id === 'planner') return submitPlan(...plan)
  if (request.purpose !== undefined)
    return { text: JSON.stringify([{ type: 'finding', text: 'It is done.' }]) }
  if (request.messages.length > 1) return { text: `Wrote ${id}.json.` }
  return { calls: [{ name: 'write_file', arguments: { path: `${id}.json`, content: '{"done": true}\n' } }] }
}

/** From the planner's request to the end of the built `loom run`. */
async function timeRun(folder: string, needs: (n: number) => number[], delayMs: number): Promise<number> {
  const plan = [...Array(SUBTASKS).keys()].map((n) => ({
    id: `s${n}`,
    depends_on: needs(n).map((m) => `s${m}`),
    expected_files: [`s${n}.json`],
  }))
  let started: number | undefined
  const server = await startModelServer({
    route: () => (request) => {
      started ??= performance.now()
      return sleep(delayMs, replyTo(request, plan))
    },
  })
  const [home, workspace] = [join(folder, 'home'), join(folder, 'work')]
  for (const path of [home, workspace]) mkdirSync(path)
  writeFileSync(join(home, 'config.yaml'), stringify({ models: { main: server.config('chat') } }))

  const command = [
    join(outDir, 'main/cli.js'),
    'run',
    'Go',
    '--json',
    '-w',
    workspace,
    '--permission-mode',
    'auto',
  ]
  const env = { ...process.env, LOOM_HOME: home, LOOM_KEY_STORAGE: 'file', LOOM_KEEP_AWAKE: 'off' }
  const child = spawn(process.execPath, command, { env, stdio: ['ignore', 'ignore', 'inherit'] })
  await once(child, 'close')
  const took = performance.now() - (started ?? NaN)
  await server.close()
  if (child.exitCode !== 0 || readdirSync(workspace).length !== SUBTASKS)
    throw new Error('The task failed, so its time means nothing.')
  return took
}

/** One run, since nearly all of it is the model's fixed delays. */
async function measure(name: string, needs: (n: number) => number[], delayMs: number): Promise<Figure> {
  return {
    what: `${name}, with replies after ${delayMs / 1000} s`,
    unit: 'ms',
    loom: await inTemporaryFolder((folder) => timeRun(folder, needs, delayMs)),
    against: { name: 'the ideal', value: idealReplies(needs) * delayMs },
  }
}

const figures: Figure[] = []
for (const [name, needs] of Object.entries(GRAPHS)) {
  // The first loses most to Loom's own time, so it stands for all under a slow model.
  if (figures.length === 0) figures.push(await measure(name, needs, SLOW_MS))
  figures.push(await measure(name, needs, QUICK_MS))
}
report(`A task of ${SUBTASKS} subtasks`, figures)

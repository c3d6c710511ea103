import { mkdirSync, mkdtempSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { median } from '../median'
import { printTable } from '../report'
import { calling, type Cost, demandIn, type Gauges, Loom } from './loom'
import { startModel } from './model'
import { type Costs, printGrowth } from './table'
import { Words } from './words'

const STRETCHES = 10
const STRETCH_STEPS = 200
const FILES = 97
const CONTEXT_WINDOW = 128_000

interface Run {
  name: string
  /** Without it, all steps are one turn of `loom cowork`. */
  turnSteps?: number
  hasSessionEach?: boolean
}

const RUNS: Run[] = [
  { name: '`loom cowork`, one turn' },
  { name: '`loom serve`, 100 turns', turnSteps: 20 },
  { name: '`loom serve`, 500 sessions', turnSteps: 4, hasSessionEach: true },
]

interface Stretch extends Cost {
  after: Gauges
  sentMiB: number
  turnStartMs: number
}

type Compared = Record<'long' | 'short', Stretch[]>

function plant(workspace: string): void {
  const words = new Words()
  mkdirSync(workspace)
  for (let n = 0; n < FILES; n++) writeFileSync(join(workspace, `${n}.ts`), words.code(1000 + n * 150))
}

/** One process, a stretch at a time. */
async function* stretchesOf(
  home: string,
  workspace: string,
  { turnSteps, hasSessionEach }: Run,
  count: number,
): AsyncGenerator<Stretch> {
  const model = await startModel('chat', { contextWindow: CONTEXT_WINDOW })
  const loom = await (turnSteps
    ? Loom.serve({ home, workspace }, model)
    : Loom.cowork({ home, workspace }, model))
  const starts: number[] = []
  let session = ''
  let step = 0

  async function takeStep(): Promise<void> {
    if (turnSteps && step % turnSteps === 0) {
      if (!session || hasSessionEach) session = await loom.newSession()
      const before = performance.now()
      await loom.beginTurn(session)
      starts.push(performance.now() - before)
    }
    step++
    if (turnSteps && step % turnSteps === 0) return loom.endTurn(session)
    await loom.stepWith({ text: 'Next.', ...calling('read_file', { path: `${(step * 31) % FILES}.ts` }) })()
  }

  for (let done = 0; done < count; done++) {
    const { bytes } = model.counts
    const cost = await loom.costOf(async () => {
      for (let n = 0; n < STRETCH_STEPS; n++) await takeStep()
    })
    const sentMiB = (model.counts.bytes - bytes) / 2 ** 20
    yield {
      ...cost,
      sentMiB,
      turnStartMs: median(starts.splice(0)),
      after: await loom.gauges(true),
    }
  }
  demandIn(loom.heard, '  const ')
  await loom.close()
  if (count === STRETCHES && !hasSessionEach && model.counts.summaries === 0)
    throw new Error('Nothing was summarised.')
}

/** The machine's speed drifts, so a short run in a new process goes between each two stretches of the long one. */
async function compare(folder: string, workspace: string, run: Run): Promise<Compared> {
  const start = (count: number): AsyncGenerator<Stretch> =>
    stretchesOf(mkdtempSync(join(folder, 'home-')), workspace, run, count)
  const both: Compared = { long: [], short: [] }
  for await (const stretch of start(STRETCHES)) {
    both.long.push(stretch)
    for await (const alone of start(1)) both.short.push(alone)
  }
  return both
}

/** Of the stretches together, or of each of so many `runs` on average. */
function total(stretches: Stretch[], runs = 1): Cost {
  const sum = (key: 'ms' | 'cpuMs'): number => stretches.reduce((all, each) => all + each[key], 0) / runs
  return { ms: sum('ms'), cpuMs: sum('cpuMs'), peakMiB: stretches.at(-1)?.peakMiB ?? NaN }
}

export async function measureSteps(folder: string): Promise<void> {
  const workspace = join(folder, 'workspace')
  plant(workspace)
  const runs = new Map<string, Compared>()
  for (const each of RUNS) runs.set(each.name, await compare(folder, workspace, each))

  const costs = (of: (both: Compared) => Cost): Costs =>
    new Map([...runs].map(([name, both]) => [name, of(both)]))
  printGrowth(
    '200 → 2,000 steps, each a read of 1 to 15 KB, with a context of 128,000 tokens',
    costs(({ short }) => total(short, short.length)),
    costs(({ long }) => total(long)),
  )
  const measures: Record<string, (stretch: Stretch) => number> = {
    'live memory, MiB': ({ after }) => after.liveMiB,
    'resident, MiB': ({ after }) => after.rssMiB,
    'CPU a step, ms': ({ cpuMs }) => cpuMs / STRETCH_STEPS,
    'sent a step, KiB': ({ sentMiB }) => (sentMiB * 1024) / STRETCH_STEPS,
    'start of a turn, ms': ({ turnStartMs }) => turnStartMs,
  }
  const rows = [...runs].flatMap(([name, { long }]) =>
    Object.entries(measures)
      .map(([what, of]) => [`${name}: ${what}`, ...long.map((each) => of(each).toFixed(1))])
      .filter((row) => !row.includes('NaN')),
  )
  const marks = Array.from({ length: STRETCHES }, (_, n) => ((n + 1) * STRETCH_STEPS).toLocaleString('en-US'))
  printTable('Over 2,000 steps', ['At step', ...marks], rows)
}

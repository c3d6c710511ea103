import { execFileSync } from 'node:child_process'
import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { sum } from '../src-main/models/tokens'
import { median } from './median'
import { type Agent, loom, peers, type UndoingAgent } from './peers/agents'
import { type Run, runAgent } from './peers/run-agent'
import { amount, type Figure, printTable, report } from './report'
import { fileOf, inTemporaryFolder, plant } from './workspace'

const READS = 50
const READ_ROUNDS = 5
const CHANGES = 21
const CHANGE_ROUNDS = 3
const [FEW_FILES, MANY_FILES] = [200, 20_000]

const upTo = (count: number): number[] => Array.from({ length: count }, (_, n) => n)

const OF_READING: [what: string, unit: string, of: (run: Run) => number, atMost: number][] = [
  ['Start to the first request', 'ms', ({ startMs }) => startMs, 1],
  ['Between requests, median', 'ms', ({ stepsMs }) => median(stepsMs), 0.5],
  ['Between requests, mean', 'ms', ({ stepsMs }) => sum(stepsMs) / READS, 0.5],
  ['Peak memory', 'MiB', ({ peaksMiB }) => Math.max(...peaksMiB), 1],
]

/** Loom's first snapshot falls into its first command, and opencode's into its start. The last row has both. */
const OF_CHANGING: [what: string, of: (runs: Run[]) => number, atMost?: number][] = [
  [
    'A step with an edit, median',
    (runs) => median(runs.flatMap(({ stepsMs }) => stepsMs.slice(1, 1 + CHANGES))),
    0.5,
  ],
  [
    'A step with a command, median',
    (runs) => median(runs.flatMap(({ stepsMs }) => stepsMs.slice(1 + CHANGES))),
    0.5,
  ],
  ['The whole first turn', ([first]) => (first ? first.startMs + sum(first.stepsMs) : NaN)],
]

function repository(root: string, size: number): string {
  plant(root, size)
  const author = ['-c', 'user.name=Loom', '-c', 'user.email=loom@example.com', '-c', 'gc.auto=0']
  for (const args of ['init -q', 'add -A', 'commit -qm First'])
    execFileSync('git', [...author, ...args.split(' ')], { cwd: root })
  return root
}

async function reading(folder: string, others: Agent[]): Promise<void> {
  const workspace = repository(join(folder, 'few'), FEW_FILES)
  const all = [loom, ...others].map((agent) => ({ agent, runs: [] as Run[] }))
  // The first round fills each one's caches, and does not count.
  for (const round of upTo(READ_ROUNDS + 1)) {
    for (const { agent, runs } of all) {
      const calls = upTo(READS).map((n) => agent.read(join(workspace, fileOf(n))))
      const run = await runAgent(agent, join(folder, agent.name), workspace, calls)
      if (!upTo(READS).every((n) => run.lastRequest.includes(`compute(${n})`)))
        throw new Error(`${agent.name} did not send what it was to read.`)
      if (round > 0) runs.push(run)
    }
  }

  const results = OF_READING.map(([what, unit, of, atMost]) => {
    const values = all.map(({ agent, runs }) => ({ name: agent.name, value: median(runs.map(of)) }))
    return { what, unit, atMost, values }
  })
  printTable(
    `${READS} reads`,
    ['What', ...all.map(({ agent }) => agent.name)],
    results.map(({ what, unit, values }) => [what, ...values.map(({ value }) => amount(value, unit))]),
  )
  report(
    'Against the best peer',
    results.map(({ values: [own, ...rest], ...figure }) => ({
      ...figure,
      loom: own?.value ?? NaN,
      against: rest.reduce((best, each) => (each.value < best.value ? each : best)),
    })),
  )
}

/** One turn: a read, the edits, then the commands. */
async function changing(agent: UndoingAgent, home: string, workspace: string): Promise<Run> {
  const [edited, appended] = [join(workspace, fileOf(0)), fileOf(1)]
  const before = readFileSync(join(workspace, appended), 'utf8')
  writeFileSync(edited, `${before}// edit 0\n`)
  const run = await runAgent(agent, home, workspace, [
    agent.read(edited),
    ...upTo(CHANGES).map((n) => agent.edit(edited, `// edit ${n}`, `// edit ${n + 1}`)),
    ...upTo(CHANGES).map((n) => agent.shell(`echo ${n} >> ${appended}`)),
  ])
  const now = [edited, join(workspace, appended)].map((path) => readFileSync(path, 'utf8'))
  if (now.join() !== `${before}// edit ${CHANGES}\n,${before}${upTo(CHANGES).join('\n')}\n`)
    throw new Error(`${agent.name} did not make the changes.`)
  return run
}

async function onManyFiles(folder: string, opencode: UndoingAgent): Promise<void> {
  const workspace = repository(join(folder, 'many'), MANY_FILES)
  const own: Run[] = []
  const theirs: Run[] = []
  while (own.length < CHANGE_ROUNDS) {
    own.push(await changing(loom, join(folder, loom.name), workspace))
    theirs.push(await changing(opencode, join(folder, opencode.name), workspace))
  }
  const figures = OF_CHANGING.map(([what, of, atMost]): Figure => {
    return { what, unit: 'ms', loom: of(own), against: { name: opencode.name, value: of(theirs) }, atMost }
  })
  report(`On ${amount(MANY_FILES, 'files')}`, figures)
}

const { pi, codex, opencode } = await peers()
await inTemporaryFolder(async (folder) => {
  await reading(folder, [pi, codex, opencode])
  await onManyFiles(folder, opencode)
})

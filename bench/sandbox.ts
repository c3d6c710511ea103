import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { Sandbox } from '../src-main/sandbox/sandbox'
import type { Enclose } from '../src-main/shell/enclosure'
import { runCommand } from '../src-main/shell/run-command'
import { median } from './median'
import { amount, type Figure, report } from './report'
import { inTemporaryFolder, plant } from './workspace'

const SIZES = [10, 20_000]
const ROUNDS = 21

async function timeCommand(cwd: string, outputFolder: string, enclose?: Enclose): Promise<number> {
  const before = performance.now()
  const { exitCode, output } = await runCommand({
    command: 'true',
    cwd,
    enclose,
    outputFolder,
    outputBytes: 1000,
    timeoutMs: 60_000,
    signal: new AbortController().signal,
    secretVariables: [],
    onOutput: () => undefined,
  })
  if (exitCode !== 0) throw new Error(`The command failed, so its time means nothing: ${output}`)
  return performance.now() - before
}

async function measure(sandbox: Sandbox, folder: string, size: number): Promise<Figure> {
  const [workspace, home] = [join(folder, 'work'), join(folder, 'home')]
  writeFileSync(join(plant(workspace, size), '.env'), 'KEY=1\n')
  const outputFolder = join(home, 'outputs')
  const enclose = sandbox.enclosing({ workspace, home, outputFolder, unlocked: [], reach: async () => 'No.' })
  const times = { inside: [] as number[], outside: [] as number[] }
  for (let round = 0; round < ROUNDS; round++) {
    times.outside.push(await timeCommand(workspace, outputFolder))
    times.inside.push(await timeCommand(workspace, outputFolder, enclose))
  }
  return {
    what: `A command in the sandbox, among ${amount(size, 'files')}`,
    unit: 'ms',
    loom: median(times.inside),
    against: { name: 'outside it', value: median(times.outside) },
  }
}

const sandbox = new Sandbox()
const problem = await sandbox.problem()
if (problem === undefined) {
  const figures: Figure[] = []
  for (const size of SIZES) figures.push(await inTemporaryFolder((folder) => measure(sandbox, folder, size)))
  report('The sandbox', figures)
} else console.log(`\nThe sandbox is not measured. ${problem}`)
await sandbox.close()

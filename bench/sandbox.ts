import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs'
import { loadavg, tmpdir } from 'node:os'
import { join } from 'node:path'
import { Sandbox } from '../src-main/sandbox/sandbox'
import type { Enclose } from '../src-main/shell/enclosure'
import { runCommand } from '../src-main/shell/run-command'
import { median } from './median'

const SIZES = [10, 20_000]
const ROUNDS = 31

/** Ten files a folder, and one secret to hide. */
function plant(workspace: string, size: number): void {
  for (let n = 0; n < size; n++) {
    const folder = join(workspace, `p${Math.floor(n / 200)}`, `d${Math.floor(n / 10) % 20}`)
    mkdirSync(folder, { recursive: true })
    writeFileSync(join(folder, `file-${n}.ts`), '')
  }
  writeFileSync(join(workspace, '.env'), 'KEY=1\n')
}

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

async function measure(sandbox: Sandbox, folder: string, size: number): Promise<string> {
  const [workspace, home] = [join(folder, 'work'), join(folder, 'home')]
  plant(workspace, size)
  const outputFolder = join(home, 'outputs')
  const enclose = sandbox.enclosing({ workspace, home, outputFolder, unlocked: [], reach: async () => 'No.' })
  const times = { inside: [] as number[], outside: [] as number[] }
  for (let round = 0; round < ROUNDS; round++) {
    times.outside.push(await timeCommand(workspace, outputFolder))
    times.inside.push(await timeCommand(workspace, outputFolder, enclose))
  }
  const [inside, outside] = [median(times.inside), median(times.outside)]
  const cells = [inside, outside, Math.max(...times.inside)].map((ms) => `${ms.toFixed(0)} ms`)
  return `| ${size.toLocaleString('en-US')} | ${cells.join(' | ')} | ${(inside / outside).toFixed(2)} |`
}

const sandbox = new Sandbox()
const problem = await sandbox.problem()
console.log(`\nThe sandbox, at a load of ${loadavg()[0]?.toFixed(1)}. ${problem ?? ''}\n`)
if (problem === undefined) {
  console.log('| Files | Inside | Outside | Slowest inside | Ratio |\n| --- | --- | --- | --- | --- |')
  for (const size of SIZES) {
    const folder = realpathSync(mkdtempSync(join(tmpdir(), 'loom-bench-')))
    try {
      console.log(await measure(sandbox, folder, size))
    } finally {
      rmSync(folder, { recursive: true, force: true })
    }
  }
}
await sandbox.close()

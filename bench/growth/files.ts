import { mkdirSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { calling, demandIn, Loom } from './loom'
import { startModel } from './model'
import { type Costs, medianCost, printGrowth } from './table'
import { Words } from './words'

const USUAL_FILES = 2000
const ROUNDS = 5

/** A quarter are in one folder, and the others ten to a folder. */
const fileOf = (n: number): string =>
  n % 4 === 0 ? `flat/file-${n}.ts` : `src/p${Math.floor(n / 260)}/d${Math.floor(n / 13) % 20}/file-${n}.ts`

const CALLS: [what: string, tool: string, input: object, wanted: string][] = [
  ['The model lists the largest folder', 'list_directory', { path: 'flat' }, 'file-0.ts'],
  ['Glob, all match', 'glob_find', { pattern: '**/*.ts' }, '/file-'],
  ['Glob, one matches', 'glob_find', { pattern: '**/file-77.*' }, fileOf(77)],
  ['Search, all match', 'ripgrep_search', { pattern: 'const' }, '/file-'],
  ['Search, one matches', 'ripgrep_search', { pattern: 'number 99;' }, fileOf(99)],
]

function plant(workspace: string, from: number, to: number): void {
  const words = new Words()
  for (let n = from; n < to; n++) {
    mkdirSync(dirname(join(workspace, fileOf(n))), { recursive: true })
    writeFileSync(join(workspace, fileOf(n)), `// number ${n};\n${words.code(1000)}`)
  }
}

async function measure(home: string, workspace: string): Promise<Costs> {
  const costs: Costs = new Map()
  const loom = await Loom.serve({ home, workspace }, await startModel())
  const session = await loom.newSession()
  // This command waits for the first snapshot, which would else run beside all the rest.
  await loom.beginTurn(session)
  await loom.stepWith(calling('shell_execute', { command: 'touch -c nothing' }))()
  await loom.endTurn(session)

  async function inNewTurn(
    what: string,
    text: string,
    call: (typeof CALLS)[number] | undefined,
    wanted: string,
  ): Promise<void> {
    const cost = await medianCost(ROUNDS, async () => {
      const id = await loom.newSession()
      const opening = await loom.costOf(() => loom.beginTurn(id, text))
      const step = call && (await loom.costOf(loom.stepWith(calling(call[1], call[2]))))
      demandIn(loom.heard, wanted)
      await loom.endTurn(id)
      return step ?? opening
    })
    costs.set(what, cost)
  }
  await inNewTurn('Start of a turn', 'Hello', undefined, 'Hello')
  await inNewTurn(
    'The same with a file and a folder mentioned',
    `@${fileOf(99)} @flat`,
    undefined,
    'number 99;',
  )
  for (const call of CALLS) await inNewTurn(call[0], 'Go', call, call[3])

  for (const [what, route, wanted] of [
    ['The file tree opens the largest folder', '/files?path=flat', 'file-0.ts'],
    ['Completing an @-mention', '/files/find?query=fil77', fileOf(77)],
  ] as const) {
    const ask = async (): Promise<void> =>
      demandIn(await loom.request(`${route}&workspace=${encodeURIComponent(workspace)}`), wanted)
    costs.set(what, await medianCost(ROUNDS, () => loom.costOf(ask)))
  }
  await loom.close()
  return costs
}

export async function measureFiles(folder: string): Promise<void> {
  const workspace = join(folder, 'workspace')
  plant(workspace, 0, USUAL_FILES)
  const usual = await measure(join(folder, 'home'), workspace)
  plant(workspace, USUAL_FILES, 10 * USUAL_FILES)
  printGrowth('2,000 → 20,000 files', usual, await measure(join(folder, 'tenfold-home'), workspace))
}

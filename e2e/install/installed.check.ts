import { execFile } from 'node:child_process'
import { readdirSync, realpathSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { promisify } from 'node:util'
import { expect, test } from 'vitest'
import { root } from '../../scripts/lib/paths.mjs'
import { npm } from '../../scripts/lib/run.mjs'
import { call, createFixture } from '../../src-main/service/testing/fixture'
import { scriptTask, submitPlan, submitVerdict } from '../../src-main/service/testing/task-script'
import { tempFolder } from '../../src-main/testing/temp'

/** A user's own terminal, in which nothing leads to the checkout. */
const OUTSIDE = {
  ...Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !/^(npm_|NODE_PATH|NODE_ENV|LOOM_OUT_DIR)/.test(name)),
  ),
  PATH: process.env.PATH?.split(delimiter)
    .filter((folder) => !folder.startsWith(root))
    .join(delimiter),
}

const PHASES = {
  survey: 'scope',
  correctness: 'correctness',
  security: 'security',
  coverage: 'coverage',
  verdict: 'verdict',
}

async function run([program = '', ...args]: string[], cwd: string, env = {}): Promise<string> {
  return (await promisify(execFile)(program, args, { cwd, env: { ...OUTSIDE, ...env } })).stdout
}

async function install(source: string, ...flags: string[]): Promise<string> {
  const prefix = join(tempFolder(), 'my tools')
  await run(npm('install', '--prefix', prefix, '--prefer-offline', ...flags, source), tempFolder())
  const loom = join(prefix, flags.includes('--global') ? 'bin/loom' : 'node_modules/.bin/loom')
  expect(realpathSync(loom)).toContain(prefix)
  return loom
}

async function useLoom(loom: string): Promise<void> {
  const fixture = await createFixture({ files: { 'a.txt': 'a needle\n' } })
  const write = (name: string) => ({
    name: 'document_write',
    arguments: { path: `code-review-${name}.md`, content: '# Review\n\nNothing to find in a.txt:1.\n' },
  })
  const sent = scriptTask(fixture.server, {
    conversation: [
      { calls: [{ name: 'ripgrep_search', arguments: { pattern: 'needle' } }, call.shell('cp a.txt b.txt')] },
    ],
    planner: [submitPlan(...Object.keys(PHASES).map((id) => ({ id })))],
    verifier: () => submitVerdict(true, 1),
    ...Object.fromEntries(Object.entries(PHASES).map(([id, name]) => [id, [{ calls: [write(name)] }]])),
  })
  const use = (...args: string[]) => run([loom, ...args], fixture.workspace, { LOOM_HOME: fixture.home })
  const work = async (...args: string[]) =>
    JSON.parse((await use(...args, '--permission-mode', 'auto', '--json')).trim().split('\n').at(-1) ?? '')

  const turn = await work('cowork', '-p', 'Find the needle, and copy its file.')
  expect(turn).toMatchObject({ type: 'result', status: 'completed' })
  expect(fixture.resultsSent()[0]).toContain('a needle')
  expect(fixture.read('b.txt')).toBe('a needle\n')
  await use('undo', turn.id)
  expect(fixture.read('b.txt')).toBeUndefined()

  expect(await work('run', 'Review a.txt.', '--process', 'code-review')).toMatchObject({
    status: 'completed',
  })
  expect(JSON.stringify(sent.of('planner')[0])).toContain('code-review-verdict.md')
  for (const name of Object.values(PHASES))
    expect(fixture.read(`code-review-${name}.md`)).toContain('# Review')
}

test('the tarball gives a loom that runs a turn and a built-in process, even with no install scripts', async () => {
  const folder = tempFolder()
  await run(npm('pack', '--pack-destination', folder), root)
  await useLoom(await install(join(folder, ...readdirSync(folder)), '--global', '--ignore-scripts'))
})

test('a git URL gives a loom that runs a turn and a built-in process', async () => {
  const commit = await run(['git', 'rev-parse', 'HEAD'], root)
  await useLoom(await install(`git+${pathToFileURL(root).href}#${commit.trim()}`))
})

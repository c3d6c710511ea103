import { execFileSync } from 'node:child_process'
import {
  appendFileSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from 'node:fs'
import { availableParallelism, tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { z } from 'zod'
import { startSession, type TerminalSession } from './terminal-session'
import { median } from './median'

const SIZES = [2000, 20_000]
const COMMAND_ROUNDS = 31
const REPLY_ROUNDS = 15

/** Git, too, reads a file again while it is as new as the index. */
const SETTLE_MS = 2000

type Row = [what: string, loomMs: number, against: string, againstMs: number]

const fileOf = (n: number): string => `src/p${Math.floor(n / 200)}/d${Math.floor(n / 10) % 20}/file-${n}.ts`
/** A command that is known to only read would take no snapshot. */
const NO_CHANGE = 'touch -c nothing'

const shell = (session: TerminalSession, command: string): Promise<number> =>
  session.call('shell_execute', { command })

function timed(work: () => unknown): number {
  const before = performance.now()
  work()
  return performance.now() - before
}

/** Ten files a folder, each of 1 to 8 KB and unlike the others. */
function plant(root: string, size: number): string {
  for (let n = 0; n < size; n++) {
    mkdirSync(dirname(join(root, fileOf(n))), { recursive: true })
    writeFileSync(join(root, fileOf(n)), `export const value${n} = compute(${n})\n`.repeat(30 + (n % 200)))
  }
  return root
}

async function firstReply(folder: string, workspace: string): Promise<Row> {
  const times = { auto: [] as number[], 'read-only': [] as number[] }
  for (let round = 0; round < REPLY_ROUNDS; round++) {
    for (const mode of ['auto', 'read-only'] as const) {
      const session = await startSession({ home: join(folder, `home-${mode}-${round}`), workspace, mode })
      times[mode].push(session.firstReplyMs)
      await session.end()
    }
  }
  return [
    'First reply, during the first snapshot',
    median(times.auto),
    'no snapshot',
    median(times['read-only']),
  ]
}

async function measure(folder: string, size: number): Promise<Row[]> {
  const [workspace, twin] = [plant(join(folder, 'loom'), size), plant(join(folder, 'git'), size)]
  const env = { ...process.env, GIT_DIR: join(folder, 'private.git'), GIT_WORK_TREE: twin }
  const git = (...args: string[]): Buffer => execFileSync('git', args, { env, cwd: twin })
  const gitLook = (): number => timed(() => [git('add', '-A'), git('write-tree')])
  git('init', '-q')
  await sleep(SETTLE_MS)

  const reply = await firstReply(folder, workspace)
  const gitFirst = gitLook()
  const loom = await startSession({ home: join(folder, 'home'), workspace })
  const loomFirst = await shell(loom, NO_CHANGE)
  // Over its limit at once, so its commands take the same path but for the looks.
  const control = await startSession({
    home: join(folder, 'home-control'),
    workspace: plant(join(folder, 'control'), 10),
    snapshots: { max_files: 1 },
  })
  await shell(control, NO_CHANGE)

  const rounds = { loom: [] as number[], control: [] as number[], git: [] as number[] }
  for (let round = 0; round < COMMAND_ROUNDS; round++) {
    const file = fileOf((round * 61) % size)
    rounds.loom.push(await shell(loom, `echo ${round} >> ${file}`))
    rounds.control.push(await shell(control, `echo ${round} >> ${fileOf(0)}`))
    const before = gitLook()
    appendFileSync(join(twin, file), `${round}\n`)
    rounds.git.push(before + gitLook())
  }
  await control.end()
  await shell(loom, 'rm -rf src')
  const run = await loom.end()

  const changes = z
    .array(z.object({ kind: z.string(), call_id: z.string() }))
    .parse(JSON.parse(run('changes', '--json')))
  const loomUndo = timed(() => run('undo', '--call', changes.at(-1)?.call_id ?? ''))
  rmSync(join(twin, 'src'), { recursive: true })
  const gitUndo = timed(() => git('checkout-index', '-a'))
  const [restored, expected] = [workspace, twin].map((root) => readdirSync(root, { recursive: true }).length)
  if (changes.filter(({ kind }) => kind === 'modify').length !== COMMAND_ROUNDS || restored !== expected) {
    throw new Error('Loom did not record or restore all of it, so its times mean nothing.')
  }
  return [
    [
      'Around a command that changes one file',
      median(rounds.loom) - median(rounds.control),
      'git',
      median(rounds.git),
    ],
    reply,
    ['Until the first command has run', loomFirst, 'git', gitFirst],
    ['Undo of `rm -rf` on all of it', loomUndo, 'git', gitUndo],
  ]
}

const gitVersion = execFileSync('git', ['--version'], { encoding: 'utf8' }).trim()
console.log(`${process.platform}, ${availableParallelism()} cores, Node ${process.version}, ${gitVersion}\n`)
console.log('| Files | What | Loom | Against | Ratio |\n| --- | --- | --- | --- | --- |')
for (const size of SIZES) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'loom-bench-')))
  try {
    for (const [what, loomMs, against, againstMs] of await measure(folder, size)) {
      const cells = [
        size.toLocaleString('en-US'),
        what,
        `${loomMs.toFixed(0)} ms`,
        `${against}, ${againstMs.toFixed(0)} ms`,
      ]
      console.log(`| ${cells.join(' | ')} | ${(loomMs / againstMs).toFixed(2)} |`)
    }
  } finally {
    rmSync(folder, { recursive: true, force: true })
  }
}

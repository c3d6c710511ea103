import { execFileSync } from 'node:child_process'
import { appendFileSync, readdirSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { Built, type Served } from '../e2e/faults/built'
import { median } from './median'
import { amount, type Figure, report } from './report'
import { startSession, type TerminalSession } from './terminal-session'
import { fileOf, inTemporaryFolder, plant } from './workspace'

const SIZES = [2000, 20_000]
const ROUNDS = 21
const PING_EVERY_MS = 5

/** Git, too, reads a file again while it is as new as the index. */
const SETTLE_MS = 2000

/** A command that is known to only read would take no snapshot. */
const NO_CHANGE = 'touch -c nothing'

const shell = (session: TerminalSession, command: string): Promise<number> =>
  session.call('shell_execute', { command })

function timed(work: () => unknown): number {
  const before = performance.now()
  work()
  return performance.now() - before
}

/** Undoes the last call, and meanwhile asks the server for something that only its main thread answers. */
async function undoLastCall(server: Served, changes: number): Promise<{ ms: number; longestWaitMs: number }> {
  const session_id = (await server.call('sessions.list', {})).items[0]?.id ?? ''
  const calls = (await server.call('changes.calls', { session_id })).items
  const recorded = (await server.call('changes.list', { session_id, limit: changes + 1 })).items
  if (recorded.filter(({ kind }) => kind === 'modify').length !== changes)
    throw new Error('Loom did not record all of it, so its times mean nothing.')
  const ping = (): Promise<unknown> => server.call('downloads.list', {})
  await ping()

  const started = performance.now()
  const undo = server.call('changes.undo', { session_id, call: calls.at(-1)?.call_id })
  let longestWaitMs = 0
  while (!(await Promise.race([undo, sleep(PING_EVERY_MS)]))) {
    const asked = performance.now()
    await ping()
    longestWaitMs = Math.max(longestWaitMs, performance.now() - asked)
  }
  return { ms: performance.now() - started, longestWaitMs }
}

async function measure(folder: string, size: number): Promise<void> {
  const [workspace, twin] = [plant(join(folder, 'loom'), size), plant(join(folder, 'git'), size)]
  const home = join(folder, 'home')
  const env = { ...process.env, GIT_DIR: join(folder, 'private.git'), GIT_WORK_TREE: twin }
  const git = (...args: string[]): Buffer => execFileSync('git', args, { env, cwd: twin })
  const gitLook = (): number => timed(() => [git('add', '-A'), git('write-tree')])
  git('init', '-q')
  await sleep(SETTLE_MS)

  const gitFirst = gitLook()
  const loom = await startSession({ home, workspace })
  const loomFirst = await shell(loom, NO_CHANGE)
  // Over its limit at once, so its commands take the same path but for the looks.
  const control = await startSession({
    home: join(folder, 'home-control'),
    workspace: plant(join(folder, 'control'), 10),
    snapshots: { max_files: 1 },
  })
  await shell(control, NO_CHANGE)

  const rounds = { loom: [] as number[], control: [] as number[], git: [] as number[] }
  for (let round = 0; round < ROUNDS; round++) {
    const file = fileOf((round * 61) % size)
    rounds.loom.push(await shell(loom, `echo ${round} >> ${file}`))
    rounds.control.push(await shell(control, `echo ${round} >> ${fileOf(0)}`))
    const before = gitLook()
    appendFileSync(join(twin, file), `${round}\n`)
    rounds.git.push(before + gitLook())
  }
  await control.end()
  const server = await new Built(home).serve()
  await shell(loom, 'rm -rf src')
  await loom.end()

  const undo = await undoLastCall(server, ROUNDS).finally(() => server.stop())
  rmSync(join(twin, 'src'), { recursive: true })
  const gitUndo = timed(() => git('checkout-index', '-a'))
  const [restored, expected] = [workspace, twin].map((root) => readdirSync(root, { recursive: true }).length)
  if (restored !== expected) throw new Error('Loom did not restore all of it, so its times mean nothing.')

  const againstGit = (what: string, ms: number, value: number): Figure => ({
    what,
    unit: 'ms',
    loom: ms,
    against: { name: 'git', value },
  })
  const looks = median(rounds.loom) - median(rounds.control)
  report(`Snapshots of ${amount(size, 'files')}`, [
    againstGit('Around a command that changes one file', looks, median(rounds.git)),
    againstGit('Until the first command has run', loomFirst, gitFirst),
    againstGit('Undo of `rm -rf` on all of it', undo.ms, gitUndo),
    {
      what: 'Longest wait for the server during that undo',
      unit: 'ms',
      loom: undo.longestWaitMs,
      against: { name: 'the limit', value: 50 },
      atMost: 1,
    },
  ])
}

for (const size of SIZES) await inTemporaryFolder((folder) => measure(folder, size))

import { mkdirSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import type { ErrorCode } from '@shared/errors'
import type { Usage } from '@shared/messages'
import { Failure } from '../scripts/lib/report.mjs'
import { type Job, judge, plant } from './job'
import type { ServedLoom } from './served-loom'
import { type Bounds, followTurn, type Turn } from './turn'

export interface JobResult {
  job: string
  /** Undefined where it passed. */
  failure: string | undefined
  steps: number
  seconds: number
  usage: Usage
  cost: number | null
}

/** They say nothing of the model, and the next job would meet them too. */
const ENDS_THE_RUN: ErrorCode[] = ['auth', 'bad_config', 'unknown_model', 'unreachable']

/** Every job has the same path: it is in the prompt, so another would void the server's cache. */
export function workspaceIn(folder: string): string {
  return join(folder, 'workspace')
}

export function remove(folder: string): void {
  rmSync(folder, { recursive: true, force: true, maxRetries: 3 })
}

/** Leaves the job's transcript in `folder`. */
export async function runJob(loom: ServedLoom, job: Job, folder: string, bounds: Bounds): Promise<JobResult> {
  const workspace = workspaceIn(folder)
  mkdirSync(workspace)
  plant(job, workspace)
  const { id: session_id } = await loom.call('sessions.create', { workspace })
  const start = performance.now()
  const turns: Turn[] = []
  for (const text of job.turns) {
    const turn = await followTurn(loom, session_id, bounds, () =>
      loom.call('sessions.send', { session_id, text }),
    )
    if (turn.error && ENDS_THE_RUN.includes(turn.error.code)) throw new Failure(turn.error.message)
    turns.push(turn)
    if (turn.status !== 'completed') break
  }
  const seconds = (performance.now() - start) / 1000
  const last = turns.at(-1)
  const unmet = judge(job, workspace, last?.text ?? '')

  const { usage, cost } = (await loom.call('sessions.get', { session_id })).session
  for (const [format, ending] of [
    ['markdown', 'md'],
    ['json', 'json'],
  ] as const) {
    const { text } = await loom.call('sessions.export', { session_id, format })
    writeFileSync(join(folder, `${job.name}.${ending}`), text)
  }
  // This also ends what the session left running.
  await loom.call('sessions.delete', { session_id })
  remove(workspace)

  const failure = unmet && [unmet, last?.stopped ?? last?.error?.message].filter(Boolean).join(' ')
  return {
    job: job.name,
    failure,
    steps: turns.reduce((sum, { steps }) => sum + steps, 0),
    seconds,
    usage,
    cost,
  }
}

import { setTimeout as sleep } from 'node:timers/promises'
import { TASK_APPROVALS } from '@shared/prompts'
import type { Attempt, AttemptFailure, Subtask } from '@shared/tasks'
import { type Verification, verificationInWords } from '@shared/verification'
import { LoomError } from '../errors'
import { execute } from './execute'
import { failureOf, nextAttempt } from './failures'
import { hasEnded } from './graph'
import type { TaskHost } from './host'
import { archive } from './memory/archive'
import { lostDeliverables } from './process/deliverables'
import { haltOf } from './process/order'
import type { TaskRecord } from './record'
import { giveUp } from './recover'
import { verify } from './verify/verify'

/** Tries a subtask until it passes, or its retries are used up and it is `recovering`. A critical phase has then failed. */
export async function workOn(host: TaskHost, record: TaskRecord, id: string): Promise<void> {
  for (;;) {
    const open = record.subtask(id).attempts.find((attempt) => !hasEnded(attempt))
    const attempt = await (open ? reopened(host, record.subtask(id), open) : newAttempt(host, record, id))
    if (attempt) {
      if (await runAttempt(host, record, id, attempt)) return
      continue
    }
    const subtask = record.subtask(id)
    const isHalted = haltOf(record.plan) !== undefined
    // It was about to begin. The scheduler skips it with the rest.
    if (isHalted && subtask.status === 'pending') return
    if (isHalted || subtask.is_critical_path) return giveUp(record, id)
    return record.put({ ...subtask, status: 'recovering' })
  }
}

/** An attempt that was cut off before its answer goes on with the model that a new one would get. */
async function reopened(host: TaskHost, subtask: Subtask, open: Attempt): Promise<Attempt> {
  const next = nextAttempt(
    { ...subtask, attempts: subtask.attempts.filter(hasEnded) },
    host.config,
    host.model,
    host.process,
  )
  if (!next || next.model === open.model || open.answer !== null) return open
  await host.store.sessions.update(open.session_id, { model: next.model })
  return { ...open, model: next.model }
}

async function newAttempt(host: TaskHost, record: TaskRecord, id: string): Promise<Attempt | undefined> {
  const next = nextAttempt(record.subtask(id), host.config, host.model, host.process)
  if (!next) return undefined
  const { model, waitMs } = next
  if (waitMs > 0) await sleep(waitMs, undefined, { signal: host.signal })
  await host.unpaused()
  if (haltOf(record.plan)) return undefined
  return {
    session_id: await host.open({ kind: 'subtask', model, subtask: id }),
    model,
    started_at: Date.now(),
    ended_at: null,
    answer: null,
    denied: [],
    verification: null,
    accepted: false,
    failure: null,
  }
}

/** Execute, verify, judge. True where it passed. */
async function runAttempt(host: TaskHost, record: TaskRecord, id: string, begun: Attempt): Promise<boolean> {
  const earlier = record.subtask(id).attempts.filter(hasEnded)
  const withAttempt = (status: Subtask['status'], attempt: Attempt): Subtask => ({
    ...record.subtask(id),
    status,
    attempts: [...earlier, attempt],
  })
  const again = earlier.length > 0 ? ` (attempt ${earlier.length + 1}, on ${begun.model})` : ''
  await record.put(withAttempt('running', begun), 'subtask_started', `Started ${id}${again}.`)

  const { messages, ...evidence } = await execute(host, record, record.subtask(id), begun)
  let attempt: Attempt = { ...begun, answer: evidence.answer, denied: evidence.denied }
  let failure = failureOf(evidence)
  if (!failure) {
    await record.put(withAttempt('verifying', attempt), 'subtask_verifying', `Verifying ${id}.`)
    const verification = await verify(host, record.plan, record.subtask(id), attempt)
    attempt = { ...attempt, verification }
    failure = failureOf({ ...evidence, verification })
    if (verification.outcome === 'doubtful') {
      await abortIfHopeless(host, record, withAttempt('failed', attempt), verification)
      await record.put(withAttempt('verifying', attempt))
      const verdict = await askAbout(host, id, verification)
      attempt = { ...attempt, accepted: verdict === 'accepted' }
      if (typeof verdict === 'object') failure = verdict
    }
    failure ??= await lostDeliverables(host, id)
  }

  attempt = { ...attempt, failure: failure ?? null, ended_at: Date.now() }
  const subtask = withAttempt(failure ? 'running' : 'completed', attempt)
  const checked = attempt.verification && verificationInWords(attempt.verification)
  await (failure
    ? record.put(subtask, 'attempt_failed', `${id} failed (${failure.category}): ${failure.message}`)
    : record.put(subtask, 'subtask_completed', `Finished ${id}. ${checked}.`))
  for (const warning of attempt.verification?.warnings ?? [])
    await record.put(record.subtask(id), 'warning', `${id}: ${warning}`)
  archive(host, record.plan, subtask, attempt, messages)
  if (!failure && earlier.at(-1)?.failure)
    host.inBackground('Noting what fixed it', host.learnFix(subtask, attempt))
  return !failure
}

async function abortIfHopeless(
  { config }: TaskHost,
  record: TaskRecord,
  subtask: Subtask,
  { confidence, feedback }: Verification,
): Promise<void> {
  const { abort_below } = config.tasks
  if (confidence === null || confidence >= abort_below) return
  const why = `Confidence in "${subtask.id}" is ${Number(confidence.toFixed(2))}, below tasks.abort_below (${abort_below})`
  const failure = { category: 'criteria', message: `${why}. ${feedback}` } as const
  const attempts = subtask.attempts.map((each) =>
    hasEnded(each) ? each : { ...each, failure, ended_at: Date.now() },
  )
  await record.put({ ...subtask, attempts }, 'subtask_failed', failure.message)
  throw new LoomError('task_failed', `${why}, so the task was aborted.`)
}

async function askAbout(
  host: TaskHost,
  id: string,
  verification: Verification,
): Promise<'accepted' | 'unasked' | AttemptFailure> {
  const answer = await host.approve(
    {
      tool: TASK_APPROVALS.result,
      title: `Accept the result of ${id}`,
      reason: `${verificationInWords(verification)}. Look at its changes, then decide.`,
      preview: { type: 'list', lines: verification.checks.map(({ detail }) => detail) },
      choices: { approve: 'Accept', deny: 'Do it again' },
    },
    id,
  )
  if (!answer) return 'unasked'
  if (answer.approved) return 'accepted'
  return {
    category: 'rejected',
    message: `The user did not accept it. ${answer.reason?.trim() || verification.feedback}`,
  }
}

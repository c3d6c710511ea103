import type { ErrorInfo } from '@shared/errors'
import { callsOf, type Message, textOf } from '@shared/messages'
import type { Attempt, Subtask } from '@shared/tasks'
import { readBranch } from '../agent/transcript'
import { whyUnfinished } from '../agent/unfinished'
import { subtaskBrief } from './briefs'
import type { Evidence } from './failures'
import { ancestorsOf, hasEnded, sourcesOf } from './graph'
import type { TaskHost } from './host'
import { searchArchive } from './memory/archive'
import { gistOf } from './process/brief-parts'
import role from './prompts/executor.md?raw'
import type { TaskRecord } from './record'

const GO_ON =
  '[Loom] The task was interrupted, and now goes on. Check how far you got, then finish your subtask.'
const STOPPED = { kind: 'state', code: 'blocked', message: 'The user stopped this attempt.' } as const

type Executed = Evidence & { messages: readonly Message[] }

/** Runs an attempt's model to its answer. One that was cut off goes on in its own transcript. */
export async function execute(
  host: TaskHost,
  record: TaskRecord,
  subtask: Subtask,
  { session_id, model }: Attempt,
): Promise<Executed> {
  const { plan, state } = record
  const stored = await readBranch(host.store, session_id)
  const last = stored.findLast(({ body }) => body.role !== 'notice')?.body
  if (last?.role === 'assistant' && last.stop !== 'interrupted' && callsOf(last).length === 0)
    return evidenceOf(textOf(last), stored)

  const { status, text, error, messages } = await host.run(session_id, {
    message: last ? GO_ON : await briefOf(host, plan, subtask, model, state.earlier_deliverables),
    gist: host.process && gistOf(host.process, subtask, host.goal),
    role,
    maxSteps: host.config.tasks.subtask_steps,
    related: relatedTo(plan, subtask),
  })
  return evidenceOf(text, messages, status === 'interrupted' ? STOPPED : error)
}

function evidenceOf(answer: string, messages: readonly Message[], fault?: ErrorInfo): Executed {
  const why = whyUnfinished(messages)
  const error = fault ?? (why ? { ...STOPPED, message: why } : undefined)
  return { error, answer: answer.trim(), denied: deniedIn(messages), messages }
}

async function briefOf(
  host: TaskHost,
  plan: readonly Subtask[],
  subtask: Subtask,
  model: string,
  earlier: string[] = [],
): Promise<string> {
  return subtaskBrief(host, subtask, {
    plan,
    earlier,
    window: await host.windowOf(model),
    dependencies: await Promise.all(
      sourcesOf(plan, subtask).map(async (each) => ({
        subtask: each,
        files: await host.changedFiles(each.id),
      })),
    ),
    changed: await host.changedFiles(subtask.id),
    memories: await searchArchive(host, subtask),
  })
}

function relatedTo(plan: readonly Subtask[], subtask: Subtask): { name: string; session_id: string }[] {
  return [...ancestorsOf(plan, subtask), subtask].flatMap(({ id, attempts }) => {
    const attempt = attempts.findLast(hasEnded)
    return attempt ? { name: id, session_id: attempt.session_id } : []
  })
}

function deniedIn(messages: readonly Message[]): string[] {
  const titles = messages.flatMap(({ body }) =>
    body.role === 'tool' && body.outcome === 'denied' ? body.summary : [],
  )
  return [...new Set(titles)]
}

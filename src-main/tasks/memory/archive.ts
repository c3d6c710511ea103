import type { Message } from '@shared/messages'
import { allItems } from '@shared/page'
import type { Attempt, Memory, Subtask } from '@shared/tasks'
import { estimateTokens } from '../../models/tokens'
import { wordsIn } from '../../tools/recall/find'
import { passagesOf } from '../../tools/recall/passages'
import { flatten, headOf } from '../../workspace/lines'
import { section } from '../../workspace/markdown-text'
import type { TaskHost } from '../host'
import { entriesIn, type Entry, entryOf, MAX_ENTRY_CHARS } from './entries'
import system from './extract.md?raw'
import { materialOf } from './material'
import { rank } from './rank'

const BUDGET_TOKENS = 400
/** Fewer say no more than "It is done". */
const MIN_ANSWER_WORDS = 4

/** Notes what an attempt decided, found or met. It returns at once. */
export function archive(
  host: TaskHost,
  plan: readonly Subtask[],
  subtask: Subtask,
  attempt: Attempt,
  messages: readonly Message[],
): void {
  if (attempt.failure) {
    const entry = entryOf(
      'error',
      `${failed(subtask)}${attempt.failure.category}): ${attempt.failure.message}`,
    )
    host.inBackground(`Archiving the failure of ${subtask.id}`, keep(host, subtask, [entry]))
  }
  host.inBackground(`Archiving ${subtask.id}`, extract(host, plan, subtask, attempt, messages))
}

/** The entries that bear on a subtask, within a small budget. It never waits for the extractor. */
export async function searchArchive(host: TaskHost, subtask: Subtask): Promise<Memory[]> {
  const entries = await allItems((query) => host.store.memories.list(host.id, query))
  // Its own failures are in its first message already.
  const others = entries.filter(({ text }) => !text.startsWith(failed(subtask)))
  let left = BUDGET_TOKENS
  return rank(others, `${subtask.description}\n${subtask.acceptance_criteria}`).filter(
    ({ type, text }) => (left -= estimateTokens(`> ${type}: ${text}\n`)) >= 0,
  )
}

function failed({ id }: Subtask): string {
  return `${id} failed (`
}

async function extract(
  host: TaskHost,
  plan: readonly Subtask[],
  subtask: Subtask,
  attempt: Attempt,
  messages: readonly Message[],
): Promise<void> {
  // From after its first message, which holds other subtasks' words, to its last result.
  const passages = passagesOf(messages)
  const steps = passages.slice(1, passages.findLastIndex(({ body }) => body.role === 'tool') + 1)
  const { extract_types: types = [], extraction_guidance: guidance = '' } = host.process?.memory ?? {}
  const isWanted = types.length > 0 || othersNeedAnswer(plan, subtask)
  if (steps.length === 0 && !(isWanted && saysSomething(attempt))) return
  const more = types.map(
    ({ type, description }) => `- ${[type, description].filter(Boolean).map(flatten).join(': ')}`,
  )
  const reply = await host.extract({
    purpose: 'extraction',
    system: [
      system.trim(),
      section('Note these types as well, and before the others', more),
      section('How to write the entries', [guidance.trim()].filter(Boolean)),
    ]
      .filter(Boolean)
      .join('\n\n'),
    message: (room) => materialOf(subtask, attempt, steps, room),
  })
  await keep(
    host,
    subtask,
    entriesIn(
      reply,
      types.map(({ type }) => type),
    ),
  )
}

function saysSomething({ answer, failure }: Attempt): boolean {
  return !failure && wordsIn(headOf(answer ?? '', MAX_ENTRY_CHARS)).length >= MIN_ANSWER_WORDS
}

/** Whether a subtask is still to start that will not be given its answer. */
function othersNeedAnswer(plan: readonly Subtask[], { id }: Subtask): boolean {
  return plan.some(({ status, depends_on }) => status === 'pending' && !depends_on.includes(id))
}

async function keep(host: TaskHost, { id: subtask }: Subtask, entries: Entry[]): Promise<void> {
  if (entries.length === 0) return
  await host.store.memories.add(
    host.id,
    entries.map((entry) => ({ subtask, ...entry })),
  )
}

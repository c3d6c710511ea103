import type { Memory, Subtask, TaskFile } from '@shared/tasks'
import { asMaterial } from '../agent/context/user-words'
import { shortList } from '../changelog/notice'
import { cutLine, flatten, headOf } from '../workspace/lines'
import { RECOVERY } from './failures'
import { isUnverified } from './graph'
import type { TaskHost } from './host'

/** Shared by the results in one message, so that it suits a small model too. The rest can be recalled. */
const RESULT_CHARS = 8000
const MIN_RESULT_CHARS = 200
const FAILURE_CHARS = 4000
const FAILURES_SHOWN = 2

export interface Surroundings {
  plan: readonly Subtask[]
  dependencies: { subtask: Subtask; files: TaskFile[] }[]
  /** What its earlier attempts have left. */
  changed: TaskFile[]
  memories: Memory[]
}

/** With `rejected`, the user has turned a plan down. */
export function planBrief(host: TaskHost, rejected?: { plan: Subtask[]; wish: string }): string {
  return joined([
    section('Plan this goal', [host.goal]),
    checkNote(host),
    rejected && section('The user turned down this plan', rejected.plan.map(inFull)),
    rejected && section('They want', [rejected.wish]),
  ])
}

export function replanBrief(host: TaskHost, plan: Subtask[], failed: Subtask, replaced: Set<string>): string {
  const kept = plan.filter(({ id }) => !replaced.has(id))
  const finished = kept.filter(({ status }) => status === 'completed')
  const open = plan.filter(({ id, status }) => replaced.has(id) && status !== 'replaced')
  return joined([
    `The subtask "${failed.id}" has failed, and retries did not help. Replan: find another way, or smaller steps.`,
    section('The goal', [host.goal]),
    section('How it failed', failuresOf(failed)),
    section('Your plan takes the place of these, and must cover their work', open.map(inFull)),
    section('These stay and do not run again. You may depend on them', shortList(kept, inShort)),
    section(
      'Results so far',
      finished.map((subtask) => resultOf(subtask, finished.length)),
    ),
    checkNote(host),
  ])
}

export function subtaskBrief(host: TaskHost, subtask: Subtask, around: Surroundings): string {
  const { plan, dependencies, changed, memories } = around
  const others = plan.filter(({ id, status }) => id !== subtask.id && status !== 'replaced')
  const results = dependencies.flatMap((each) => [
    resultOf(each.subtask, dependencies.length),
    ...filesOf(each.files),
  ])
  const category = subtask.attempts.findLast(({ failure }) => failure)?.failure?.category
  return joined([
    `Subtask: ${subtask.id}`,
    subtask.description,
    section('Acceptance criteria', [subtask.acceptance_criteria]),
    section(
      'Files that must exist',
      subtask.expected_files.map((path) => `- ${path}`),
    ),
    checkNote(host),
    section("The whole task's goal", [host.goal]),
    section('The other subtasks, which are not yours', shortList(others, inShort)),
    section('Results of your dependencies. conversation_recall searches their full transcripts', results),
    section(
      "From the task's archive",
      memories.map(({ type, text }) => asMaterial(`${type}: ${text}`)),
    ),
    category &&
      section('Earlier attempts failed', [
        ...failuresOf(subtask),
        ...filesOf(changed),
        RECOVERY[category].advice,
      ]),
  ])
}

function checkNote({ config }: TaskHost): string {
  const { check } = config.tasks
  return check ? section('This command must pass after each subtask that changes a file', [check]) : ''
}

/** What a model or a command wrote is quoted, so that it cannot pass for the user's words. */
function resultOf(subtask: Subtask, among: number): string {
  const answer = subtask.attempts.at(-1)?.answer ?? ''
  const quoted = quote(answer || '(no account)', Math.max(MIN_RESULT_CHARS, Math.floor(RESULT_CHARS / among)))
  return `### ${subtask.id}${isUnverified(subtask) ? ' (unverified)' : ''}\n${quoted}`
}

function failuresOf({ attempts }: Subtask): string[] {
  return attempts
    .flatMap(({ failure }, index) =>
      failure ? `Attempt ${index + 1} (${failure.category}):\n${quote(failure.message, FAILURE_CHARS)}` : [],
    )
    .slice(-FAILURES_SHOWN)
}

function filesOf(files: TaskFile[]): string[] {
  return files.length > 0
    ? ['Files changed:', ...shortList(files, ({ path, kind }) => `${flatten(path)} (${kind})`)]
    : []
}

function inShort({ id, status, description }: Subtask): string {
  return `${id} (${status}): ${cutLine(flatten(description), 80)}`
}

function inFull({
  id,
  description,
  depends_on,
  acceptance_criteria,
  expected_files,
  verification_tier,
}: Subtask): string {
  return JSON.stringify({
    id,
    description,
    depends_on,
    acceptance_criteria,
    expected_files,
    verification_tier,
  })
}

function quote(text: string, most: number): string {
  return asMaterial(text.length > most ? `${headOf(text, most)} […]` : text)
}

function section(title: string, lines: string[]): string {
  return lines.length > 0 ? [`## ${title}`, ...lines].join('\n') : ''
}

function joined(parts: (string | undefined)[]): string {
  return parts.filter(Boolean).join('\n\n')
}

import type { Memory, Subtask, TaskFile } from '@shared/tasks'
import { asMaterial } from '../agent/context/user-words'
import { modelForRole } from '../models/routing'
import { estimateTokens } from '../models/tokens'
import { cutLine, flatten, headOf } from '../workspace/lines'
import { MAX_LISTED, section, shortList } from '../workspace/markdown-text'
import { RECOVERY } from './failures'
import { hasEnded, isPhase, isUnverified } from './graph'
import type { TaskHost } from './host'
import { examplesPart, executorParts, phasesPart, replanParts, scanPart } from './process/brief-parts'
import type { Standing } from './process/conform'
import type { Scanned } from './process/scan'
import { recordedAs } from './verify/files'

/** Shared by the results in one message. The rest can be recalled. */
const RESULT_CHARS = 8000
const MIN_RESULT_CHARS = 200
/** What a first message may take of a model's context. */
const WINDOW_SHARE = 0.3
/** How much is kept of the results, lists and failures, from the most to the least. */
const SCALES = [1, 0.5, 0.25, 0.1]
const FAILURE_CHARS = 4000
const FAILURES_SHOWN = 2

export interface Surroundings {
  plan: readonly Subtask[]
  /** Its model's context, in tokens. */
  window: number | undefined
  /** For a synthesis also the other subtasks, of which some may not have passed. */
  dependencies: { subtask: Subtask; files: TaskFile[] }[]
  /** What its earlier attempts have left. */
  changed: TaskFile[]
  /** The process's deliverables that were there before the task. */
  earlier: string[]
  memories: Memory[]
}

/** With `rejected`, the user has turned a plan down. */
export async function planBrief(
  host: TaskHost,
  scanned: readonly Scanned[],
  rejected?: { plan: Subtask[]; wish: string },
): Promise<string> {
  const { process } = host
  return fitted(process && (await plannersWindow(host)), (scale) => [
    section('Plan this goal', [host.goal]),
    process && phasesPart(process, scale),
    process && scanPart(process, scanned, scale),
    process && examplesPart(process, scale),
    checkNote(host),
    rejected && section('The user turned down this plan', rejected.plan.map(inFull)),
    rejected && section('They want', [rejected.wish]),
  ])
}

export async function replanBrief(
  host: TaskHost,
  failed: Subtask,
  { kept, open }: Standing,
): Promise<string> {
  const finished = kept.filter(({ status }) => status === 'completed')
  return fitted(await plannersWindow(host), (scale) => [
    `The subtask "${failed.id}" has failed, and retries did not help. Replan: find another way, or smaller steps.`,
    section('The goal', [host.goal]),
    section('How it failed', failuresOf(failed, scale)),
    ...(host.process ? replanParts(host.process, open, scale) : []),
    section('Your plan takes the place of these, and must cover their work', open.map(inFull)),
    section('These stay and do not run again. You may depend on them', listOf(kept, inShort, scale)),
    section(
      'Results so far',
      resultsOf(
        finished.map((subtask) => ({ subtask, files: [] })),
        scale,
      ),
    ),
    checkNote(host),
  ])
}

export function subtaskBrief(host: TaskHost, subtask: Subtask, around: Surroundings): string {
  const { plan, window, dependencies, changed, earlier, memories } = around
  const others = plan.filter(({ id, status }) => id !== subtask.id && status !== 'replaced')
  const passed = dependencies.filter((each) => each.subtask.status === 'completed')
  const missing = dependencies.filter((each) => !passed.includes(each))
  const hasPassedBefore = subtask.attempts.findLast(hasEnded)?.failure === null
  const category = subtask.attempts.findLast(({ failure }) => failure)?.failure?.category
  return fitted(window, (scale) => [
    `Subtask: ${subtask.id}`,
    subtask.description,
    section('Acceptance criteria', [subtask.acceptance_criteria]),
    section(
      'Files that must exist',
      subtask.expected_files.map((path) => `- ${path}`),
    ),
    section(
      'These were there before this task, perhaps for another goal. Make each fit this one',
      subtask.expected_files.filter((path) => earlier.includes(path)).map((path) => `- ${path}`),
    ),
    ...(host.process ? executorParts(host.process, subtask, scale) : []),
    checkNote(host),
    section("The whole task's goal", [host.goal]),
    section('The other subtasks, which are not yours', listOf(others, inShort, scale)),
    section(
      `Results of ${subtask.is_synthesis ? 'the other subtasks, for you to bring together' : 'your dependencies'}. conversation_recall searches their full transcripts`,
      resultsOf(passed, scale),
    ),
    section(
      'These did not pass. Do not rely on their files, and say in your work what is missing',
      missing.map(({ subtask }) => notPassed(subtask, scale / missing.length)),
    ),
    section(
      "From the task's archive",
      memories.map(({ type, text }) => asMaterial(`${type}: ${text}`)),
    ),
    hasPassedBefore
      ? section('This was done once, on partial results', [
          ...filesOf(changed, scale),
          'Bring it up to date.',
        ])
      : category &&
        section('Earlier attempts failed', [
          ...failuresOf(subtask, scale),
          ...filesOf(changed, scale),
          RECOVERY[category].advice,
        ]),
  ])
}

function plannersWindow(host: TaskHost): Promise<number | undefined> {
  return host.windowOf(modelForRole(host.config.models, 'planner', host.model))
}

function notPassed({ id, status, attempts }: Subtask, scale: number): string {
  const why = status === 'failed' ? attempts.at(-1)?.failure?.message : undefined
  return why ? `- ${id} failed:\n${quote(why, Math.ceil(scale * FAILURE_CHARS))}` : `- ${id} was ${status}.`
}

/** The goal and the subtask are never cut. What surrounds them shrinks until a small model has room to work. */
function fitted(window: number | undefined, parts: (scale: number) => (string | undefined)[]): string {
  let text = ''
  for (const scale of SCALES) {
    text = joined(parts(scale))
    if (window === undefined || estimateTokens(text) <= window * WINDOW_SHARE) break
  }
  return text
}

function checkNote({ config }: TaskHost): string {
  const { check } = config.tasks
  return check ? section('This command must pass after each subtask that changes a file', [check]) : ''
}

/** What a model or a command wrote is quoted, so that it cannot pass for the user's words. */
function resultsOf(results: Surroundings['dependencies'], scale: number): string[] {
  const chars = Math.floor(scale * Math.max(MIN_RESULT_CHARS, RESULT_CHARS / results.length))
  return results.flatMap(({ subtask, files }) => [
    `### ${subtask.id}${isUnverified(subtask) ? ' (unverified)' : ''}`,
    quote(subtask.attempts.at(-1)?.answer || '(no account)', chars),
    ...filesOf(files, scale),
    ...(isPhase(subtask) ? otherFilesOf(subtask, files) : []),
  ])
}

/** A phase's deliverable counts among its results even where it was there before. */
function otherFilesOf({ expected_files }: Subtask, changed: TaskFile[]): string[] {
  const others = expected_files.filter((name) => !changed.some(({ path }) => path === recordedAs(name)))
  const label = changed.length > 0 ? 'Its other files' : 'Its files'
  return others.length > 0 ? [`${label}: ${others.map(flatten).join(', ')}`] : []
}

function failuresOf({ attempts }: Subtask, scale: number): string[] {
  return attempts
    .flatMap(({ failure }, index) =>
      failure
        ? `Attempt ${index + 1} (${failure.category}):\n${quote(failure.message, scale * FAILURE_CHARS)}`
        : [],
    )
    .slice(-FAILURES_SHOWN)
}

function filesOf(files: TaskFile[], scale: number): string[] {
  return files.length > 0
    ? ['Files changed:', ...listOf(files, ({ path, kind }) => `${flatten(path)} (${kind})`, scale)]
    : []
}

function listOf<Item>(items: readonly Item[], describe: (item: Item) => string, scale: number): string[] {
  return shortList(items, describe, Math.floor(scale * MAX_LISTED))
}

function inShort({ id, status, description }: Subtask): string {
  // Which of two that start together is running first is chance, and must not change a request.
  const state = status === 'pending' || status === 'running' ? 'unfinished' : status
  return `${id} (${state}): ${cutLine(flatten(description), 80)}`
}

/** As the planner wrote it. */
function inFull(subtask: Subtask): string {
  return JSON.stringify(subtask, [
    'id',
    'description',
    'depends_on',
    'acceptance_criteria',
    'expected_files',
    'verification_tier',
  ])
}

function quote(text: string, most: number): string {
  return asMaterial(text.length > most ? `${headOf(text, most)} […]` : text)
}

function joined(parts: (string | undefined)[]): string {
  return parts.filter(Boolean).join('\n\n')
}

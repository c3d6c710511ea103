import type { ProcessDefinition } from '@shared/process-definition'
import { REPORTED_CHARS, type Subtask, type TaskFile, type TaskView } from '@shared/tasks'
import { verificationInWords } from '@shared/verification'
import { counted } from '@shared/words'
import type { Overwrite } from '../store/tasks'
import { cutLine, flatten } from '../workspace/lines'
import { code, shortList } from '../workspace/markdown-text'
import { ancestorsOf, isUnverified } from './graph'
import { deliverableLines, type RunProcess } from './process/report-parts'

const MAX_FILES = 100
const CHANGE_WORDS: Record<TaskFile['kind'], string> = { create: 'new', modify: 'changed', delete: 'deleted' }

/**
 * The final account, as Markdown. No model writes it, so it cannot claim what the state does not hold. What went wrong
 * comes first. `unheard` are the user's messages that no subtask got.
 */
export function reportOf(
  task: Omit<TaskView, 'report'>,
  unheard: string[],
  overwrites: Overwrite[],
  process?: RunProcess,
): string {
  const { subtasks, files } = task
  const having = (...statuses: Subtask['status'][]): Subtask[] =>
    subtasks.filter(({ status }) => statuses.includes(status))
  const denied = subtasks.flatMap(({ id, attempts }) =>
    [...new Set(attempts.flatMap((attempt) => attempt.denied))].map(
      (title) => `- ${code(id)}: ${plain(title)}`,
    ),
  )
  return [
    [headline(task), process && processLine(process.definition)].filter(Boolean).join(' '),
    section('Failed', having('failed').map(failedLine)),
    section('Not done', having('pending', 'skipped').map(openLine)),
    section('Unverified', subtasks.filter(isUnverified).map(unverifiedLine)),
    section('Warnings', having('completed', 'failed').flatMap(warningLines)),
    section(
      'Undone by you',
      task.undone.map((id) => `- ${code(id)}`),
    ),
    section(
      'Overwritten by another subtask',
      overwrites.filter((each) => isUnordered(subtasks, each)).map(overwriteLine),
    ),
    section('Calls that were denied', denied),
    section(
      task.status === 'completed'
        ? 'Your messages that came too late'
        : 'Your messages that it hears when resumed',
      unheard.map((text) => `- ${plain(text)}`),
    ),
    section('Deliverables', process ? deliverableLines(task, process) : []),
    section(
      'Done',
      having('completed')
        .filter((subtask) => !isUnverified(subtask))
        .map(doneLine),
    ),
    section('Replaced by a later plan', having('replaced').map(failedLine)),
    section(
      'Files',
      shortList(files, ({ path, kind }) => `${code(path)} (${CHANGE_WORDS[kind]})`, MAX_FILES),
    ),
  ]
    .filter(Boolean)
    .join('\n\n')
}

function headline({ status, reason, progress, unverified, subtasks }: Omit<TaskView, 'report'>): string {
  const done = progress.total > 0 && `${progress.completed} of ${counted(progress.total, 'subtask')} done`
  const doubt = unverified.length > 0 ? `, ${unverified.length} of them unverified` : ''
  const lead = `**The task ${status === 'interrupted' ? 'was interrupted' : status}.**`
  const dropped = subtasks.filter((each) => each.status === 'replaced' && each.attempts.length === 0).length
  const replanned =
    dropped > 0 && `A later plan took the place of ${counted(dropped, 'subtask')} that never ran.`
  return [lead, reason && plain(reason), done && `${done}${doubt}.`, replanned].filter(Boolean).join(' ')
}

function processLine({ name, version }: ProcessDefinition): string {
  return `Process: ${code(name)}${version && ` ${plain(version)}`}.`
}

function warningLines({ id, attempts }: Subtask): string[] {
  return (attempts.at(-1)?.verification?.warnings ?? []).map((warning) => `- ${code(id)}: ${plain(warning)}`)
}

function doneLine({ id, attempts }: Subtask): string {
  const { verification, answer, accepted } = attempts.at(-1) ?? {}
  const facts = [
    verification && verificationInWords(verification),
    accepted && 'accepted by you',
    attempts.length > 1 && `attempt ${attempts.length}`,
  ]
  return `- ${code(id)} (${facts.filter(Boolean).join('; ')})${answer ? `: ${plain(answer)}` : ''}`
}

function unverifiedLine(subtask: Subtask): string {
  const feedback = subtask.attempts.at(-1)?.verification?.feedback
  return `${doneLine(subtask)}${feedback ? `\n  - Why: ${plain(feedback)}` : ''}`
}

function failedLine({ id, attempts, description }: Subtask): string {
  const failure = attempts.at(-1)?.failure
  if (!failure) return `- ${code(id)}, never run: ${plain(description)}`
  return `- ${code(id)}, after ${counted(attempts.length, 'attempt')}: ${plain(failure.message)}`
}

function openLine({ id, status, attempts, halted_by }: Subtask): string {
  if (halted_by) return `- ${code(id)}: skipped, since the critical phase ${code(halted_by)} failed`
  if (status === 'skipped') return `- ${code(id)}: skipped, since something that it depends on failed`
  return `- ${code(id)}: ${attempts.length > 0 ? 'begun, and not finished' : 'not started'}`
}

/** A subtask may rewrite what it builds on, and what a failed one has left. */
function isUnordered(subtasks: Subtask[], { earlier, later }: Overwrite): boolean {
  const [first, second] = [earlier, later].map((id) => subtasks.find((each) => each.id === id))
  return first?.status === 'completed' && !!second && !ancestorsOf(subtasks, second).includes(first)
}

function overwriteLine({ path, earlier, later }: Overwrite): string {
  return `- ${code(path)}: ${code(later)} wrote it anew, so the work of ${code(earlier)} may be gone`
}

function section(title: string, lines: string[]): string {
  return lines.length > 0 ? [`### ${title}`, '', ...lines].join('\n') : ''
}

/** One line, so that no model's words can pose as a part of the report. */
function plain(text: string): string {
  return cutLine(flatten(text), REPORTED_CHARS)
}

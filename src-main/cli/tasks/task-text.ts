import { isUnderWay, type Subtask, type Task, type TaskEvent, type TaskView } from '@shared/tasks'
import { verificationInWords } from '@shared/verification'
import { counted, dollars } from '@shared/words'
import { cutLine, flatten } from '../../workspace/lines'
import { cell, linesText, paint, printable, table, timeOf } from '../terminal-text'

export function resumeHint(id: string): string {
  return `To go on: loom run --resume ${id}`
}

export function taskHeading({ id, workspace, model, permission_mode, process }: Task): string {
  return `Task ${id} in ${workspace} · ${model} · ${permission_mode} mode${process === null ? '' : ` · process ${process}`}`
}

/** A pipe gets the Markdown as it is. */
export function reportText(report: string): string {
  const { stdout } = process
  const text = `${printable(report)}\n`
  if (!stdout.isTTY) return text
  const bold = (_: string, words: string): string => paint(stdout, 'bold', words)
  return text.replace(/^\*\*(.+?)\*\*/, bold).replace(/^### (.+)\n$/gm, bold)
}

export function effortInWords({ spent, cost }: Task): string {
  const { steps, tokens, seconds } = spent
  const time = seconds < 120 ? `${Math.ceil(seconds)} s` : `${Math.round(seconds / 60)} min`
  const parts = [counted(steps, 'step'), counted(tokens, 'token'), time, cost && dollars(cost)]
  return parts.filter(Boolean).join(' · ')
}

export function taskTable(tasks: Task[]): string {
  const ifAny = (text: string): string[] => (tasks.some(({ process }) => process !== null) ? [text] : [])
  const rows = tasks.map(({ id, status, progress, created_at, workspace, process, goal }) => [
    id,
    status,
    `${progress.completed}/${progress.total}`,
    timeOf(created_at),
    workspace,
    ...ifAny(process ?? '-'),
    cell(goal),
  ])
  return table([['ID', 'STATUS', 'DONE', 'STARTED', 'WORKSPACE', ...ifAny('PROCESS'), 'GOAL'], ...rows])
}

/** `latest` is the end of its log, shown while there is no report. */
export function describeTask(view: TaskView, latest: TaskEvent[]): string {
  const { id, goal, status, subtasks, report } = view
  const head = [
    taskHeading(view),
    `Goal: ${cutLine(flatten(goal), 300)}`,
    `Status: ${status} · ${effortInWords(view)}`,
    ...(status === 'waiting' ? ['It needs an answer, in the terminal or window that runs it.'] : []),
  ]
  const isResumable = status === 'paused' || !(isUnderWay(status) || status === 'completed')
  return [
    linesText(head),
    subtasks.length > 0 &&
      table([['SUBTASK', 'STATUS', 'ATTEMPTS', 'VERIFICATION', 'DESCRIPTION'], ...subtasks.map(subtaskRow)]),
    report === null ? table(latest.map(({ at, text }) => [timeOf(at), text])) : reportText(report),
    isResumable && `${resumeHint(id)}\n`,
  ]
    .filter(Boolean)
    .join('\n')
}

function subtaskRow({ id, status, attempts, description }: Subtask): string[] {
  const verification = attempts.at(-1)?.verification
  const verdict = verification ? verificationInWords(verification) : '-'
  return [cell(id), status, String(attempts.length), verdict, cell(description)]
}

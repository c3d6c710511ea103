import type { Input } from '@shared/contract'
import type { TurnResult } from '@shared/events'
import type { TaskView } from '@shared/tasks'
import type { Service } from '../../service/service'
import { EXIT, EXIT_AFTER } from '../exit-codes'
import { Display } from '../follow/display'
import { taskResultOf } from '../follow/json-events'
import type { Guest } from '../follow/partner'
import type { Printer } from '../follow/printer'
import { print, printJson, warn } from '../print'
import { effortInWords, reportText, resumeHint, taskHeading } from './task-text'
import { findTask } from './tasks'

const HELP = 'Type a line to steer it. /pause holds it, /resume goes on, and Ctrl+C cancels.'
const NOBODY_ASKED =
  'Nobody is asked here, so a call that needs approval is denied. See --permission-mode and --allow.'

interface Parts {
  service: Service
  printer: Printer
  json: boolean
  interactive: boolean
  begin: () => Promise<unknown>
}

/** What a new task puts to the user before it begins. With nobody there, it only warns of the files that it replaces. */
export function askingOf(
  isPerson: boolean,
  modeIsGiven: boolean,
): Pick<Input<'tasks.create'>, 'grants' | 'confirm_replace'> {
  return { grants: isPerson && !modeIsGiven ? 'ask' : undefined, confirm_replace: isPerson }
}

/** The task of `loom run` or `/process run`. Its id is known from its first event, which comes before `begin` has answered. */
export function taskPartner({ service, printer, json, interactive, begin }: Parts): Guest {
  const display = new Display({ service, printer, json, top: 'task' })
  let task_id = ''
  let isIntroduced = false
  let begun: Promise<unknown> | undefined
  return {
    kind: 'task',
    begin: () => (begun = begin()),
    conclude: async (result) => concludeTask(printer, await findTask(service, task_id), result, json),
    isTop(event) {
      if (event.type === 'turn_started') task_id ||= event.session_id
      return event.session_id === task_id
    },
    show(sighting) {
      const { event, child } = sighting
      if (json && !child && event.type === 'turn_started') printJson({ type: 'start', id: task_id })
      if (json && event.type === 'task' && event.task.process !== null) {
        if (!isIntroduced) printer.aside(`Process ${event.task.process}`)
        isIntroduced = true
        if (event.event?.type === 'warning') warn(event.event.text)
      }
      if (!json && !isIntroduced && event.type === 'task') {
        isIntroduced = true
        printer.aside(taskHeading(event.task), 'bold')
        if (interactive) printer.aside(HELP)
        else if (event.task.permission_mode === 'ask') printer.aside(NOBODY_ASKED, 'yellow')
      }
      return display.show(sighting)
    },
    async stop() {
      // Ctrl+C may come before the task exists. A failure to begin is for the caller of `begin` to report.
      await Promise.allSettled([begun])
      if (task_id) await service.call('tasks.cancel', { task_id })
    },
    say: (message) => service.call('tasks.steer', { task_id, message }),
    async command(line, { answering }) {
      const name = /^\/([a-z]+$|process(?=\s))/.exec(line.trim())?.[1]
      if (name !== 'pause' && name !== 'resume')
        return name && (name === 'help' || !answering) ? [HELP] : undefined
      await service.call(`tasks.${name}`, { task_id })
      return []
    },
  }
}

/** The status is that of this run, whatever another Loom has done with the task since. */
export function concludeTask(
  printer: Printer,
  task: TaskView,
  { status, text, error }: Pick<TurnResult, 'status' | 'text' | 'error'>,
  json: boolean,
): number {
  if (json) {
    if (error) warn(error.message)
    printJson({ ...taskResultOf({ ...task, status, report: text }), error })
    return EXIT_AFTER[status]
  }
  print(`${process.stdout.isTTY ? '\n' : ''}${reportText(text)}${process.stdout.isTTY ? '\n' : ''}`)
  printer.aside(effortInWords(task))
  if (task.files.length > 0) printer.aside(`To take it back: loom undo ${task.id}`)
  if (status === 'completed') return EXIT.done
  printer.aside(resumeHint(task.id))
  return EXIT_AFTER[status]
}

import type { Input } from '@shared/contract'
import type { TurnResult } from '@shared/events'
import { isUnderWay, type TaskView } from '@shared/tasks'
import { LoomError } from '../errors'
import { existingFolder } from '../service/folders'
import type { Service } from '../service/service'
import type { WorkOptions } from './commands/options'
import { personIsThere } from './confirm'
import { Dialogue } from './dialogue'
import { EXIT, EXIT_AFTER } from './exit-codes'
import { taskResultOf } from './json-events'
import { readMessage, usableSettings } from './opening'
import { print, printJson, warn } from './print'
import { Printer } from './printer'
import { taskPartner } from './task-partner'
import { effortInWords, reportText, resumeHint } from './task-text'
import { findTask } from './tasks'
import { offerTrust } from './trust'
import { unattended } from './unattended'
import { withService } from './with-service'

export interface RunOptions extends WorkOptions {
  resume?: string
  check?: string
  review?: boolean
  maxSteps?: number
  maxTokens?: number
  maxMinutes?: number
}

export async function run(given: string | undefined, options: RunOptions): Promise<number> {
  const { resume, allow = [], deny = [], json = false } = options
  if ((given === undefined) === (resume === undefined))
    throw new LoomError('invalid_input', 'Give either a goal, in quotes, or --resume ID.')
  const interactive = personIsThere() && !json && given !== '-'
  if (options.review && !interactive)
    throw new LoomError('invalid_input', '--review needs a person at a terminal, so no pipe and no --json.')
  const goal = given === undefined ? '' : await readMessage(given, 'goal', 'run -')

  return withService({ interactive, rules: { allow, deny } }, async (service, interrupted) => {
    const printer = new Printer({ asides: interactive ? process.stdout : process.stderr, streams: false })
    const earlier = resume === undefined ? undefined : await findTask(service, resume, options.workspace)
    if (earlier && isUnderWay(earlier.status)) return unpause(service, earlier, options)
    if (earlier?.status === 'completed') {
      if (json) printJson({ type: 'start', id: earlier.id })
      return conclude(printer, earlier, { status: 'completed', text: earlier.report ?? '' }, options)
    }

    const workspace = earlier?.workspace ?? (await existingFolder(options.workspace ?? '.'))
    if (interactive) await offerTrust(service, workspace, interrupted)
    await usableSettings(service, workspace)
    if (interrupted.aborted) return EXIT.interrupted

    function begin(): Promise<unknown> {
      if (earlier) return service.call('tasks.resume', { task_id: earlier.id, ...choicesOf(options) })
      const grants = interactive && options.permissionMode === undefined ? 'ask' : undefined
      const { check, review: review_plan } = options
      return service.call('tasks.create', {
        goal,
        workspace,
        grants,
        check,
        review_plan,
        learn: given !== '-',
        ...choicesOf(options),
      })
    }

    const partner = taskPartner({ service, printer, json, interactive, begin })
    const dialogue = interactive ? new Dialogue({ service, partner, printer, json, interrupted }) : undefined
    const result = await (dialogue?.run().then(() => dialogue.result) ??
      unattended(service, interrupted, partner))
    if (!result) return EXIT.interrupted
    return conclude(printer, await findTask(service, partner.id()), result, options)
  })
}

function choicesOf(options: RunOptions): Omit<Input<'tasks.resume'>, 'task_id'> {
  const { model, permissionMode, maxSteps, maxTokens, maxMinutes } = options
  const budget = { steps: maxSteps, tokens: maxTokens, seconds: maxMinutes && maxMinutes * 60 }
  const hasBudget = Object.values(budget).some(Boolean)
  return { model, permission_mode: permissionMode, budget: hasBudget ? budget : undefined }
}

/** It goes on in the Loom that runs it. One that is not paused is refused. */
async function unpause(service: Service, { id }: TaskView, options: RunOptions): Promise<number> {
  if (options.allow ?? options.deny)
    throw new LoomError(
      'busy',
      `Another Loom runs task ${id}. To change its rules, cancel it and then resume it.`,
    )
  await service.call('tasks.resume', { task_id: id, ...choicesOf(options) })
  if (options.json) return printJson({ type: 'unpaused', id })
  return print(`Task ${id} goes on, in the Loom that runs it. "loom status ${id}" shows how far it is.\n`)
}

/** The status is that of this run, whatever another Loom has done with the task since. */
function conclude(
  printer: Printer,
  task: TaskView,
  { status, text, error }: Pick<TurnResult, 'status' | 'text' | 'error'>,
  { json }: RunOptions,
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

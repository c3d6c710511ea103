import { isAbsolute } from 'node:path'
import type { Input } from '@shared/contract'
import { NO_PROCESS } from '@shared/process-command'
import { isUnderWay, type TaskView } from '@shared/tasks'
import { LoomError } from '../../errors'
import { existingFolder } from '../../service/folders'
import type { Service } from '../../service/service'
import type { WorkOptions } from '../commands/options'
import { personIsThere } from '../confirm'
import { EXIT } from '../exit-codes'
import { Dialogue } from '../follow/dialogue'
import { Printer } from '../follow/printer'
import { unattended } from '../follow/unattended'
import { readMessage, usableSettings } from '../opening'
import { print, printJson } from '../print'
import { commandLineRef } from '../processes/process-ref'
import { offerTrust } from '../trust'
import { unlessInterrupted, withService } from '../with-service'
import { askingOf, concludeTask, taskPartner } from './task-partner'
import { findTask } from './tasks'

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
    if (earlier && options.process) await requireOwnProcess(service, earlier, options.process)
    if (earlier && isUnderWay(earlier.status)) return unpause(service, earlier, options)
    if (earlier?.status === 'completed') {
      if (json) printJson({ type: 'start', id: earlier.id })
      return concludeTask(printer, earlier, { status: 'completed', text: earlier.report ?? '' }, json)
    }

    const workspace = earlier?.workspace ?? (await existingFolder(options.workspace ?? '.'))
    if (interactive) await offerTrust(service, workspace, interrupted)
    await usableSettings(service, workspace)
    const named = options.process && (await commandLineRef(options.process, workspace))
    // The process's tools load here, where Ctrl+C need not wait for one that hangs, and are then remembered.
    if (!earlier)
      await unlessInterrupted(service.call('processes.active', { workspace, process: named }), interrupted)
    if (interrupted.aborted) return EXIT.interrupted

    function begin(): Promise<unknown> {
      if (earlier) return service.call('tasks.resume', { task_id: earlier.id, ...choicesOf(options) })
      const { check, review: review_plan } = options
      return service.call('tasks.create', {
        goal,
        workspace,
        process: named,
        ...askingOf(interactive, options.permissionMode !== undefined),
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
    return partner.conclude(result)
  })
}

function choicesOf(options: RunOptions): Omit<Input<'tasks.resume'>, 'task_id'> {
  const { model, permissionMode, maxSteps, maxTokens, maxMinutes } = options
  const budget = { steps: maxSteps, tokens: maxTokens, seconds: maxMinutes && maxMinutes * 60 }
  const hasBudget = Object.values(budget).some(Boolean)
  return { model, permission_mode: permissionMode, budget: hasBudget ? budget : undefined }
}

async function requireOwnProcess(service: Service, task: TaskView, given: string): Promise<void> {
  const { id, workspace, process: own } = task
  const name = await commandLineRef(given, workspace)
  if (name === (own ?? NO_PROCESS)) return
  if (isAbsolute(name) && (await service.call('processes.get', { name, workspace })).name === own) return
  const began = own === null ? 'without a process' : `with the process ${own}`
  throw new LoomError(
    'invalid_input',
    `Task ${id} began ${began}, and goes on that way. Leave out --process, or start another task.`,
  )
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

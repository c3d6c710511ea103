import { compactFocus } from '@shared/context-words'
import { NO_USAGE } from '@shared/messages'
import { processWordsIn } from '@shared/process-command'
import type { Thinking } from '@shared/settings'
import { LoomError } from '../../errors'
import { existingFolder } from '../../service/folders'
import type { Service } from '../../service/service'
import type { WorkOptions } from '../commands/options'
import { personIsThere } from '../confirm'
import { EXIT, EXIT_AFTER } from '../exit-codes'
import { Display } from '../follow/display'
import { Printer } from '../follow/printer'
import { unattended } from '../follow/unattended'
import { readMessage, usableSettings } from '../opening'
import { printJson, printLines } from '../print'
import { commandLineRef } from '../processes/process-ref'
import { activeHeading } from '../processes/process-text'
import { taskPartner } from '../tasks/task-partner'
import { offerTrust } from '../trust'
import { unlessInterrupted, withService } from '../with-service'
import { findSession } from '../with-session'
import { Conversation, requireUsable } from './conversation'
import { slashProcess } from './slash-process'

export interface CoworkOptions extends WorkOptions {
  print?: string
  resume?: string
  thinking?: Thinking
}

export async function cowork(options: CoworkOptions): Promise<number> {
  const { allow = [], deny = [], json = false } = options
  const message =
    options.print === undefined ? undefined : await readMessage(options.print, 'message', '-p -')
  const interactive = message === undefined && !json
  const audience = interactive && personIsThere() ? 'terminal' : undefined

  return withService({ interactive, audience, rules: { allow, deny } }, async (service, interrupted) => {
    const workspace = await workspaceOf(service, options)
    if (interactive && personIsThere()) await offerTrust(service, workspace, interrupted)
    if (interrupted.aborted) return EXIT.interrupted
    const conversation = await unlessInterrupted(openConversation(service, workspace, options), interrupted)
    const active = conversation && (await unlessInterrupted(conversation.activeProcess(), interrupted))
    if (!conversation || !active) return EXIT.interrupted
    if (message === undefined) {
      const { runRepl } = await import('./repl')
      return runRepl({
        service,
        conversation,
        json,
        interrupted,
        modeIsGiven: options.permissionMode !== undefined,
      })
    }

    const printer = new Printer({ asides: process.stderr, streams: process.stdout.isTTY })
    // What is piped in may be a file or a page, and not the user's own words.
    const isTyped = options.print !== '-'
    const words = isTyped ? processWordsIn(message) : undefined
    if (words !== undefined) return processOnce(conversation, words, json, interrupted)

    if (requireUsable(active).name !== null) printer.aside(activeHeading(active))
    const display = new Display({ service, printer, json, top: 'conversation' })
    const focus = compactFocus(message)
    const { status } = await unattended(service, interrupted, {
      isTop: (event) => event.session_id === conversation.id,
      show: (sighting) => display.show(sighting),
      begin: () => (focus === undefined ? conversation.send(message, isTyped) : conversation.compact(focus)),
      stop: () => conversation.stop(),
    })
    return EXIT_AFTER[status]
  })
}

async function processOnce(
  conversation: Conversation,
  words: string,
  json: boolean,
  interrupted: AbortSignal,
): Promise<number> {
  const { service, id = null } = conversation
  const reply = await slashProcess(conversation, words)
  if (Array.isArray(reply)) {
    const text = reply.join('\n')
    return json
      ? printJson({ type: 'result', id, status: 'completed', text, usage: NO_USAGE })
      : printLines(reply)
  }
  const printer = new Printer({ asides: process.stderr, streams: false })
  const begin = (): Promise<unknown> => service.call('tasks.create', reply)
  const task = taskPartner({ service, printer, json, interactive: false, begin })
  return task.conclude(await unattended(service, interrupted, task))
}

async function workspaceOf(service: Service, { resume, workspace }: CoworkOptions): Promise<string> {
  return resume === undefined
    ? existingFolder(workspace ?? '.')
    : (await findSession(service, resume, workspace)).workspace
}

async function openConversation(
  service: Service,
  workspace: string,
  options: CoworkOptions,
): Promise<Conversation> {
  const settings = await usableSettings(service, workspace)
  const defaults = { model: settings.default_model, permission_mode: settings.permission_mode }
  const conversation =
    options.resume === undefined
      ? Conversation.begin(service, workspace, defaults)
      : await Conversation.resume(service, options.resume, options.workspace)
  const model = options.model ?? conversation.choices.model
  if (options.model === undefined && !settings.models.some(({ name }) => name === model)) {
    throw new LoomError(
      'bad_config',
      `The session's model "${model}" is gone from the config. Name another with --model.`,
    )
  }
  await conversation.choose({
    model: options.model,
    permission_mode: options.permissionMode,
    thinking: options.thinking,
    process: options.process && (await commandLineRef(options.process, workspace)),
  })
  return conversation
}

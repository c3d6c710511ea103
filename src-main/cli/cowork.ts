import { fstatSync } from 'node:fs'
import { buffer } from 'node:stream/consumers'
import { compactFocus } from '@shared/context-words'
import type { LoomEvent } from '@shared/events'
import type { PermissionMode } from '@shared/permissions'
import type { TurnStatus } from '@shared/sessions'
import type { Thinking } from '@shared/settings'
import { LoomError } from '../errors'
import { existingFolder } from '../service/folders'
import type { Service } from '../service/service'
import { decodeText } from '../workspace/text'
import { personIsThere } from './confirm'
import { Conversation, findSession } from './conversation'
import { EXIT, EXIT_AFTER } from './exit-codes'
import { Printer, printJsonEvent } from './printer'
import { printable } from './terminal-text'
import { offerTrust } from './trust'
import { whenAborted, withService } from './with-service'

export interface CoworkOptions {
  print?: string
  resume?: string
  workspace?: string
  model?: string
  permissionMode?: PermissionMode
  thinking?: Thinking
  allow?: string[]
  deny?: string[]
  json?: boolean
}

export async function cowork(options: CoworkOptions): Promise<number> {
  const { allow = [], deny = [], json = false } = options
  const message = options.print === '-' ? await readStdin() : options.print
  if (message?.trim() === '') throw new LoomError('invalid_input', 'The message is empty.')
  if (message !== undefined && options.print !== '-' && hasRedirectedInput()) {
    process.stderr.write('loom: Standard input is not read. To send it, make it the message with "-p -".\n')
  }
  const interactive = message === undefined && !json

  return withService({ interactive, rules: { allow, deny } }, async (service, interrupted) => {
    const workspace = await workspaceOf(service, options)
    if (interactive && personIsThere()) await offerTrust(service, workspace, interrupted)
    if (interrupted.aborted) return EXIT.interrupted
    const conversation = await openConversation(service, workspace, options)
    if (message === undefined) {
      const { runRepl } = await import('./repl')
      return runRepl({ service, conversation, json, interrupted })
    }

    const printer = new Printer({ asides: process.stderr, streams: process.stdout.isTTY })
    const print = (event: LoomEvent): void => (json ? printJsonEvent(event) : printer.print(event))
    const ended = new Promise<TurnStatus>((resolve) => {
      service.subscribe((event) => {
        if (event.session_id !== conversation.id) return
        print(event)
        if (event.type === 'turn_ended') resolve(event.status)
      })
    })
    const focus = compactFocus(message)
    await (focus === undefined ? conversation.send(message) : conversation.compact(focus))
    await Promise.race([ended, whenAborted(interrupted)])
    if (interrupted.aborted) await conversation.stop()
    return EXIT_AFTER[await ended]
  })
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
  const settings = await service.call('settings.get', { workspace })
  if (settings.problem) throw new LoomError('bad_config', settings.problem)
  for (const warning of settings.warnings) process.stderr.write(`loom: ${printable(warning)}\n`)
  if (settings.default_model === null) {
    const wayOut = `Add one in the app's Settings, or under "models" in ${settings.config_path}.`
    throw new LoomError('bad_config', `No model is set up yet. ${wayOut}`)
  }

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
  })
  return conversation
}

/** It is not read unasked: an idle pipe would hang the turn, and a shell loop would lose its list. */
function hasRedirectedInput(): boolean {
  const input = fstatSync(0)
  return input.isFIFO() || (input.isFile() && input.size > 0)
}

async function readStdin(): Promise<string> {
  const decoded = await decodeText(await buffer(process.stdin))
  if (!decoded) throw new LoomError('invalid_input', 'Standard input is not text.')
  return decoded.text.replace(/\r?\n$/, '')
}

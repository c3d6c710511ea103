import { answersTo, BUILT_IN_COMMANDS, type CommandList, usageOf } from '@shared/commands'
import { contextInWords, limitInWords, usageFigures } from '@shared/context-words'
import { MAX_PAGE } from '@shared/page'
import { PermissionMode } from '@shared/permissions'
import { PROCESS_COMMANDS, processWordsIn } from '@shared/process-command'
import { type ModelFacts, Thinking } from '@shared/settings'
import { LoomError, messageOf } from '../../errors'
import { type Moment, stillWorking } from '../follow/partner'
import { slashLearned } from '../learned'
import { activeLines } from '../processes/process-text'
import { tableLines } from '../terminal-text'
import { findSession } from '../with-session'
import type { Conversation } from './conversation'
import { type SlashReply, slashProcess } from './slash-process'

const LEVELS = [...Thinking.options, 'default']

const HELP = [
  'Type while Loom works, and the model reads it at its next step. Esc or Ctrl+C stops the turn.',
  `/mode ${PermissionMode.options.join('|')}   what may run unasked`,
  `/thinking ${LEVELS.join('|')}        how much the model thinks`,
  '/model NAME        switch the model',
  '/context           context used, tokens, cache hits and cost',
  '/compact [FOCUS]   summarise the conversation, with an eye on FOCUS',
  '/learned           what Loom has learned here; add TEXT, edit ID TEXT or delete ID',
  '/new               begin another session',
  '/resume ID         go on with an earlier session of this folder',
  ...tableLines(
    PROCESS_COMMANDS.map(({ usage, does }) => [usage, does.replace(/^./, (first) => first.toLowerCase())]),
  ),
  '/exit              leave (also Ctrl+D)',
]

type SlashCommand = (conversation: Conversation, argument: string, moment: Moment) => Promise<SlashReply>

const COMMANDS: Record<string, SlashCommand> = {
  async '/help'(conversation) {
    const { items, problems } = await customCommands(conversation)
    const lines = tableLines(items.map((command) => [usageOf(command), command.description]))
    return [
      ...HELP,
      ...(lines.length > 0 ? ['Your commands and skills. Tab completes a name:', ...lines] : []),
      ...problems.map(({ message }) => message),
    ]
  },
  async '/mode'(conversation, argument) {
    const mode = PermissionMode.safeParse(argument).data
    if (argument && !mode)
      throw new LoomError('invalid_input', `The modes are ${PermissionMode.options.join(', ')}.`)
    await conversation.choose({ permission_mode: mode })
    return [`The mode is ${conversation.choices.permission_mode}.`]
  },
  async '/model'(conversation, argument) {
    await conversation.choose({ model: argument || undefined })
    return [`The model is ${conversation.choices.model}.`]
  },
  async '/thinking'(conversation, argument) {
    if (argument && !LEVELS.includes(argument))
      throw new LoomError('invalid_input', `The levels are ${LEVELS.join(', ')}.`)
    if (argument) await conversation.choose({ thinking: Thinking.safeParse(argument).data ?? null })
    const { facts, problem } = await askAboutModel(conversation)
    const { thinking, model } = conversation.choices
    const note = facts?.thinking === false ? [`${model} does not think, so this has no effect on it.`] : []
    return [`Thinking is ${thinking ?? 'the model’s default'}.`, ...note, ...problem]
  },
  async '/context'(conversation) {
    const { service, workspace, id } = conversation
    const session = id === undefined ? undefined : await findSession(service, id, undefined)
    const { spending_limit } = await service.call('settings.get', { workspace })
    const asked = session?.context ? undefined : await askAboutModel(conversation)
    return [
      `Context: ${contextInWords(session?.context ?? null, asked?.facts?.context_window)}`,
      ...(session ? usageFigures(session) : []).map(({ label, value }) => `${label}: ${value}`),
      `Spending limit: ${limitInWords(spending_limit)}`,
      ...(asked?.problem ?? []),
    ]
  },
  '/learned': ({ service, workspace }, argument) => slashLearned(service, workspace, argument),
  async '/new'(conversation, argument, moment) {
    if (argument) throw new LoomError('invalid_input', '/new takes nothing after it.')
    return switchSession(conversation, undefined, moment)
  },
  async '/resume'(conversation, id, moment) {
    if (!id) throw new LoomError('invalid_input', 'Name a session: /resume ID. "loom sessions" lists them.')
    return switchSession(conversation, id, moment)
  },
  async '/compact'(conversation, focus) {
    await conversation.compact(focus)
    return []
  },
}

async function switchSession(
  conversation: Conversation,
  id: string | undefined,
  { running }: Moment,
): Promise<string[]> {
  if (running) throw stillWorking()
  const left = conversation.id
  await conversation.switchTo(id)
  const { model, permission_mode } = conversation.choices
  const active = await conversation.activeProcess()
  return [
    `${id ? `Session ${id}` : 'A new session'} · ${model} · ${permission_mode} mode`,
    ...(active.name === null ? [] : activeLines(active)),
    ...(left && left !== id ? [`To go back: /resume ${left}`] : []),
  ]
}

/** A server that is down must not fail a command that only wanted to add a remark. */
function askAboutModel({
  service,
  workspace,
  choices,
}: Conversation): Promise<{ facts?: ModelFacts; problem: string[] }> {
  return service.call('models.facts', { name: choices.model ?? '', workspace }).then(
    (facts) => ({ facts, problem: [] }),
    (error: unknown) => ({ problem: [messageOf(error)] }),
  )
}

/** The lines to show, or undefined where the text is a message, such as one that starts with a path. */
export async function runSlashCommand(
  conversation: Conversation,
  text: string,
  moment: Moment,
): Promise<SlashReply | undefined> {
  const words = processWordsIn(text)
  if (words !== undefined) return slashProcess(conversation, words)
  const [, name = '', argument = ''] = /^(\/[a-z]+)(?:\s+(.*))?$/s.exec(text.trim()) ?? []
  const command = COMMANDS[name]
  if (command) return command(conversation, argument, moment)
  if (!name || argument || moment.answering) return undefined
  // The engine expands a file's command, or says why it cannot.
  const { items, problems } = await customCommands(conversation)
  const word = name.slice(1)
  const isKnown = items.some((each) => answersTo(each, word)) || problems.some((each) => each.name === word)
  return isKnown ? undefined : [`There is no command ${name}. /help lists them.`]
}

/** The commands that the start of a name may become. */
export async function completeSlashCommand(conversation: Conversation, line: string): Promise<string[]> {
  const { items } = await customCommands(conversation)
  const begun = (name: string): boolean => `/${name}`.startsWith(line.toLowerCase())
  const own = items.flatMap(({ name, aliases }) => [name, ...aliases].find(begun) ?? [])
  const names = [...BUILT_IN_COMMANDS.filter(begun), ...own].sort()
  return names.map((name) => (names.length === 1 ? `/${name} ` : `/${name}`))
}

function customCommands({ service, workspace }: Conversation): Promise<CommandList> {
  return service.call('commands.list', { workspace, limit: MAX_PAGE })
}

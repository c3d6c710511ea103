import type { Change } from '@shared/changes'
import { codeBlock } from '@shared/code-block'
import { compactionInWords } from '@shared/context-words'
import type { Compaction, Message, MessageBody, ReplyPart, ToolCall } from '@shared/messages'
import type { Session } from '@shared/sessions'
import { counted } from '@shared/words'
import { parseObject } from '../../models/json'
import { flatten } from '../../workspace/lines'
import { code } from '../../workspace/markdown-text'

export interface Transcribed {
  session: Session
  messages: Message[]
}

/** The titles of the other kinds say what they are. */
const LEADS: Partial<Record<Session['kind'], string>> = { task: 'Task: ', agent: 'Sub-agent: ' }

/** What users, models and files wrote is always fenced or escaped, so it cannot act as markup or pose as a speaker. */
export function* markdownOf(own: Transcribed, changes: Change[], below: Transcribed[]): Generator<string> {
  yield* transcriptOf(own)
  if (changes.length > 0) yield '\n## Changes\n\n'
  const shown = new Set(own.messages.map((message) => message.turn))
  for (const change of changes) yield changeLine(change, shown.has(change.turn))
  for (const each of below) {
    yield '\n'
    yield* transcriptOf(each)
  }
}

function* transcriptOf({ session, messages }: Transcribed): Generator<string> {
  const { kind, title, parent } = session
  yield `# ${LEADS[kind] ?? ''}${escaped(title) || 'Untitled session'}\n`
  yield* blocks([
    [
      `- Session: ${code(session.id)}`,
      ...(parent ? [`- Works for: ${code(parent.id)}`] : []),
      `- Workspace: ${code(session.workspace)}`,
      `- Started: ${new Date(session.created_at).toISOString()}`,
    ].join('\n'),
  ])
  let turn = 0
  for (const message of messages) {
    if (message.turn !== turn) yield* blocks([`## Turn ${message.turn}`])
    turn = message.turn
    yield* blocks(blocksOf(message.body, parent ? 'Instructions' : 'You'))
  }
}

function blocks(texts: string[]): string[] {
  return texts.map((text) => `\n${text}\n`)
}

function blocksOf(body: MessageBody, user: string): string[] {
  switch (body.role) {
    case 'user': {
      const images = body.images.length > 0 ? [`With ${counted(body.images.length, 'image')}.`] : []
      const { command } = body
      const sent = command
        ? [`Sent to the model, from ${code(command.source)}:`, ...fenced(command.sent)]
        : []
      const files = (body.enclosed ?? []).flatMap((file) => [
        `Sent for ${code(file.name)}:`,
        ...fenced(file.sent),
      ])
      return [`### ${user}`, ...fenced(body.text), ...sent, ...files, ...images]
    }
    case 'assistant':
      return [`### Model (${escaped(body.model)})`, ...body.parts.flatMap(partBlocks)]
    case 'tool': {
      const outcome = body.outcome === 'ok' ? '' : ` (${body.outcome.replace('_', ' ')})`
      return [`**Result**${outcome}: ${code(body.summary)}`, ...fenced(body.text)]
    }
    case 'notice':
      return [
        '### Loom',
        ...(body.compaction ? compactionBlocks(body.compaction) : []),
        ...(body.compaction && !body.warning ? [] : fenced(body.text)),
      ]
  }
}

function compactionBlocks(compaction: Compaction): string[] {
  const marker = `**${compactionInWords(compaction)}.** The messages above are complete.`
  if (compaction.kind === 'fold') return [marker]
  return [`${marker} In place of the older ones, the model gets:`, ...fenced(compaction.summary)]
}

function partBlocks(part: ReplyPart): string[] {
  if (part.type === 'tool_call') return [`**Call** ${code(part.name)}`, ...argumentBlocks(part)]
  if (part.type === 'text') return fenced(part.text, 'markdown')
  return part.text.trim() === '' ? [] : ['**Thinking**', ...fenced(part.text)]
}

function argumentBlocks(call: ToolCall): string[] {
  const given = parseObject(call.arguments)
  if (!given) return fenced(call.arguments)
  const lines = Object.entries(given).map(([name, value]) => {
    const text = typeof value === 'string' ? value : JSON.stringify(value, null, 2)
    return `${name}:${text.includes('\n') ? '\n' : ' '}${text}`
  })
  return fenced(lines.join('\n'))
}

function changeLine({ turn, kind, path, entry, undone, made_by }: Change, isOnBranch: boolean): string {
  const where = isOnBranch ? '' : ', on another branch'
  const name = code(entry === 'directory' ? `${path}/` : path)
  const who = made_by === undefined ? '' : `, ${escaped(made_by)}`
  return `- Turn ${turn}${where}${who}: ${kind} ${name}${undone ? ' (undone)' : ''}\n`
}

function fenced(text: string, language = 'text'): string[] {
  return text.trim() === '' ? [] : [codeBlock(text, language)]
}

function escaped(text: string): string {
  return flatten(text).replace(/[\\`*_[\]<>&#~$]/g, '\\$&')
}

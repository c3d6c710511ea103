import type { SearchHit, TimelineTurn } from '@shared/history'
import { allItems } from '@shared/page'
import type { Session } from '@shared/sessions'
import { counted } from '@shared/words'
import { LoomError } from '../../errors'
import { existingFolder } from '../../service/folders'
import { requireTop } from '../../service/history/kinds'
import type { Service } from '../../service/service'
import type { ListOptions } from '../commands/options'
import { confirm, personIsThere } from '../confirm'
import { EXIT } from '../exit-codes'
import { print, printJson } from '../print'
import { linesText, oneLine, paint, printable, table, timeOf } from '../terminal-text'
import { NOBODY, withService } from '../with-service'
import { withSession } from '../with-session'

export interface SessionOptions extends ListOptions {
  search?: string
  format?: 'markdown' | 'json'
  turn?: number
  yes?: boolean
}

export function listSessions({ workspace, search, json }: SessionOptions): Promise<number> {
  return withService(NOBODY, async (service) => {
    const sessions = await allItems<Session | SearchHit>((page) =>
      search === undefined
        ? service.call('sessions.list', { workspace, ...page })
        : service.call('sessions.search', { text: search, workspace, ...page }),
    )
    // A folder that is gone may still have sessions. One with none is more likely mistyped.
    if (sessions.length === 0 && workspace !== undefined) await existingFolder(workspace)
    if (json) return printJson(sessions)
    if (sessions.length > 0) return print(sessionTable(sessions))
    return print(
      search ? 'No session has all of those words.\n' : 'No sessions yet. Start one with "loom cowork".\n',
    )
  })
}

export function exportSession(session_id: string, options: SessionOptions): Promise<number> {
  const format = options.format ?? (options.json ? 'json' : 'markdown')
  if (options.json && format !== 'json')
    throw new LoomError('invalid_input', 'Give --json or --format, not both.')
  return withSession(session_id, options, async (service) => {
    const { text } = await service.call('sessions.export', { session_id, format })
    return print(process.stdout.isTTY ? printable(text) : text)
  })
}

export function renameSession(session_id: string, title: string, options: SessionOptions): Promise<number> {
  return withSession(session_id, options, async (service) => {
    const session = await service.call('sessions.update', { session_id, title })
    return options.json
      ? printJson(session)
      : print(`Renamed ${session_id} to "${oneLine(session.title)}".\n`)
  })
}

export function deleteSession(session_id: string, options: SessionOptions): Promise<number> {
  return withSession(session_id, options, async (service, session, interrupted) => {
    requireTop(session)
    const question = `Delete "${oneLine(session.title || session_id)}"? Its changes can then no longer be undone.`
    const asks = personIsThere() && !options.json && !options.yes
    if (asks && !(await confirm(question, interrupted))) {
      process.stderr.write('Nothing was deleted.\n')
      return interrupted.aborted ? EXIT.interrupted : EXIT.failed
    }
    const freed = await service.call('sessions.delete', { session_id })
    return options.json ? printJson({ id: session_id, ...freed }) : print(`Deleted ${session_id}.\n`)
  })
}

export function showTimeline(session_id: string, options: SessionOptions): Promise<number> {
  return withSession(session_id, options, async (service) => {
    const turns = await allItems((page) => service.call('sessions.timeline', { session_id, ...page }))
    if (options.json) return printJson(turns.map((turn) => ({ id: turn.turn, ...turn })))
    return print(turns.length === 0 ? 'This session has no turns yet.\n' : turns.map(describeTurn).join(''))
  })
}

export function forkSession(session_id: string, options: SessionOptions): Promise<number> {
  return withSession(session_id, options, async (service, session) => {
    const message = options.turn === undefined ? undefined : await openerOf(service, session, options.turn)
    const fork = await service.call('sessions.fork', { session_id, message })
    return options.json ? printJson(fork) : print(`Forked. Go on with "loom cowork --resume ${fork.id}".\n`)
  })
}

/** The `seq` of the message that opened a turn. */
export async function openerOf(service: Service, { id, turns }: Session, turn: number): Promise<number> {
  const timeline = await allItems((page) => service.call('sessions.timeline', { session_id: id, ...page }))
  const opener = timeline.find((each) => each.turn === turn)
  if (opener) return opener.seq
  throw new LoomError('not_found', `This session has no turn ${turn}. It has ${counted(turns, 'turn')}.`)
}

function sessionTable(sessions: (Session | SearchHit)[]): string {
  const rows = sessions.map(({ id, updated_at, turns, workspace, title }) => [
    id,
    timeOf(updated_at),
    String(turns),
    workspace,
    title,
  ])
  const [heading, ...lines] = table([['ID', 'LAST USED', 'TURNS', 'WORKSPACE', 'TITLE'], ...rows]).split('\n')
  const entries = sessions.flatMap((session, at) => [
    lines[at],
    ...('matches' in session ? matchLines(session) : []),
  ])
  return `${[heading, ...entries].join('\n')}\n`
}

function matchLines({ matches }: SearchHit): string[] {
  return matches
    .filter(({ role }) => role !== 'title')
    .map(({ turn, role, branch, snippet }) => {
      const pieces = snippet.map(({ text, match }) =>
        match ? paint(process.stdout, 'bold', oneLine(text)) : oneLine(text),
      )
      return `  turn ${turn}${onBranch(branch)}, ${role}: ${pieces.join('')}`
    })
}

function describeTurn({ turn, created_at, branch, text, files, file_count }: TimelineTurn): string {
  const lines = [
    `Turn ${turn}${onBranch(branch)}  ${timeOf(created_at)}  ${text}`,
    ...files.map(({ kind, path, undone }) => `  ${kind} ${path}${undone ? ' (undone)' : ''}`),
    ...(file_count > files.length ? [`  and ${counted(file_count - files.length, 'more file')}`] : []),
  ]
  return linesText(lines)
}

function onBranch(branch: number | null): string {
  return branch === null ? '' : ' (other branch)'
}

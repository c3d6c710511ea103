import { allItems } from '@shared/page'
import { counted } from '@shared/words'
import type { ListOptions } from './commands/options'
import { inFolder } from './in-folder'
import { print, printJson, printLines } from './print'
import { table, timeOf } from './terminal-text'
import { withSession } from './with-session'

export interface RuleOptions extends ListOptions {
  session?: string
  remove?: string
}

export function rules(options: RuleOptions): Promise<number> {
  const { session, remove, json } = options
  return inFolder(options, async (service, workspace) => {
    const scope = { workspace, session_id: session }
    if (remove !== undefined) await service.call('rules.remove', { id: remove })
    const entries = await allItems((page) => service.call('rules.list', { ...scope, ...page }))
    if (json) return printJson(entries)
    if (entries.length === 0) return print('No rules hold here.\n')
    const rows = entries.map(({ id, level, verdict, rule }) => [id, level, verdict, rule])
    return print(table([['ID', 'LEVEL', 'VERDICT', 'RULE'], ...rows]))
  })
}

export function audit(session_id: string, options: ListOptions): Promise<number> {
  return withSession(session_id, options, async (service) => {
    const entries = (await allItems((page) => service.call('audit.list', { session_id, ...page }))).reverse()
    if (options.json) return printJson(entries.map((entry) => ({ id: entry.call_id, ...entry })))
    if (entries.length === 0) return print('This session has made no calls.\n')
    const lines = entries.flatMap(({ at, turn, tool, outcome, summary, changes, decided_by, made_by }) => [
      `${timeOf(at)}  turn ${turn}  ${made_by === undefined ? '' : `[${made_by}]  `}${tool}  ${outcome.replace('_', ' ')}: ${summary}${changes > 0 ? ` (${counted(changes, 'change')})` : ''}`,
      ...decided_by.map((line) => `  ${line}`),
    ])
    return printLines(lines)
  })
}

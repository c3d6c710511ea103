import { compactionInWords } from '@shared/context-words'
import type { Live } from '@shared/live'
import type { Notice, ToolResult, UserBody } from '@shared/messages'
import type { ToolDetails } from '@shared/tool-details'
import type { Row } from '../rows'
import { SPAWN_AGENT } from '../tools'
import { plainText } from './plain-text'

export interface RowText {
  /** What the row shows when it is unfolded, in that order. */
  shown: string
  /** What the model was told beside that. It mostly repeats it, so it counts only where `shown` has no match. */
  told?: string
}

export function rowText(row: Row, live: Live): RowText {
  switch (row.type) {
    case 'user':
      return lines(userLines(row.body))
    case 'text':
    case 'thinking':
      return { shown: plainText(row.text) }
    case 'remark':
      return { shown: row.text }
    case 'notice':
      return lines(noticeLines(row.body))
    case 'result':
      return resultText(row.result)
    case 'open-call': {
      const call = live.calls.find(({ id }) => id === row.call.id)
      return lines(call ? [call.title, call.output + call.partial] : [])
    }
    case 'branch':
    case 'turn-end':
      return { shown: '' }
  }
}

export function draftText({ draft }: Live): RowText {
  return lines(draft.flatMap(({ type, text }) => (type === 'call' ? [] : plainText(text))))
}

function lines(texts: string[]): RowText {
  return { shown: texts.join('\n') }
}

function userLines({ text, command, enclosed = [] }: UserBody): string[] {
  return [
    text,
    ...(command ? [command.source, command.sent] : []),
    ...enclosed.flatMap(({ name, sent }) => [name, sent]),
  ]
}

function noticeLines({ text, warning, compaction }: Notice): string[] {
  if (!compaction) return [text]
  return [
    compactionInWords(compaction),
    compaction.kind === 'summary' ? compaction.summary : '',
    warning ? text : '',
  ]
}

function resultText({ name, summary, text, details }: ToolResult): RowText {
  if (!details) return lines([summary, name === SPAWN_AGENT ? plainText(text) : text])
  const { shown } = lines([summary, ...detailLines(details, summary, text)])
  return details.type === 'command' ? { shown } : { shown, told: text }
}

function detailLines(details: ToolDetails, summary: string, text: string): string[] {
  switch (details.type) {
    case 'diff':
      return details.diff.hunks.flatMap((hunk) => hunk.lines.map((line) => line.slice(1)))
    case 'command':
      return [summary.includes(details.command) ? '' : details.command, details.output]
    case 'todos':
      return details.items.map((item) => item.text)
    case 'question':
      return [plainText(details.question), details.answer]
    case 'table':
      return [details.caption, ...details.columns, ...details.rows.flat()]
    case 'hits':
      return details.hits.flatMap((hit, at, all) =>
        hit.path === all[at - 1]?.path ? hit.text : [hit.path, hit.text],
      )
    case 'links':
      return details.links.flatMap(({ title, url, snippet }) => [title, url, snippet])
    case 'outline':
      return [
        ...details.symbols.map(({ kind, name }) => `${kind} ${name}`),
        ...details.imports,
        ...details.exports,
      ]
    case 'page':
      return [details.title === '' ? text : plainText(text)]
    case 'calculation':
      return [`${details.expression} = ${details.result}`]
    case 'mcp':
      return [details.arguments, details.output]
    case 'document':
      return [plainText(details.markdown)]
  }
}

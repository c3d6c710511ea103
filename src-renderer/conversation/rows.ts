import type { Branch } from '@shared/history'
import type { Message, Notice, Reply, ToolCall, ToolResult, UserBody } from '@shared/messages'

/** One thing to draw in the conversation. */
export type Row = { key: string } & (
  | { type: 'user'; seq: number; body: UserBody }
  | { type: 'branch'; branch: Branch }
  | { type: 'text' | 'thinking' | 'remark'; text: string }
  | { type: 'notice'; body: Notice }
  | { type: 'open-call'; call: ToolCall }
  | { type: 'result'; result: ToolResult; turn: number; call?: ToolCall }
)

const ENDINGS = {
  interrupted: 'Stopped before the reply was finished.',
  length: 'The reply was cut off at the model’s output limit. Ask it to continue.',
  refused: 'The model declined to answer. Rephrase the request, or pick another model.',
}
const EMPTY_REPLY = 'The model ended its turn without an answer. Ask again, or pick another model.'

/** A result takes the place of its call. If that is on an earlier page, it stands where it was stored. */
export function toRows(messages: Message[], branches: Branch[] = []): Row[] {
  const partingAfter = (seq: number | null): Row[] =>
    branches
      .filter(({ parts_after }) => parts_after === seq)
      .map((branch) => ({ key: `branch ${branch.head}`, type: 'branch', branch }))
  const rows = partingAfter(messages[0]?.parent ?? null)
  const callRows = new Map<string, number>()
  for (const { seq, turn, body } of messages) {
    if (body.role === 'user') rows.push({ key: `${seq}`, type: 'user', seq, body })
    else if (body.role === 'notice') rows.push({ key: `${seq}`, type: 'notice', body })
    else if (body.role === 'tool') {
      const index = callRows.get(body.call_id) ?? rows.length
      const open = rows[index]
      const call = open?.type === 'open-call' ? open.call : undefined
      rows[index] = { key: `call ${body.call_id}`, type: 'result', result: body, turn, call }
    } else {
      for (const row of replyRows(seq, body)) {
        if (row.type === 'open-call') callRows.set(row.call.id, rows.length)
        rows.push(row)
      }
    }
    rows.push(...partingAfter(seq))
  }
  return rows
}

function replyRows(seq: number, reply: Reply): Row[] {
  const rows = reply.parts.flatMap((part, index): Row[] => {
    if (part.type === 'tool_call') return [{ key: `call ${part.id}`, type: 'open-call', call: part }]
    return part.text.trim() === '' ? [] : [{ key: `${seq}.${index}`, type: part.type, text: part.text }]
  })
  if (reply.stop === 'end' && rows.some(({ type }) => type !== 'thinking')) return rows
  return [
    ...rows,
    { key: `${seq}`, type: 'remark', text: reply.stop === 'end' ? EMPTY_REPLY : ENDINGS[reply.stop] },
  ]
}

/** The failure at the end. While its turn is unfinished, news may follow it, such as the compaction that makes room. */
export function retryableRow(rows: Row[]): Row | undefined {
  const start = rows.findLastIndex(({ type }) => type !== 'notice' && type !== 'branch')
  const isUnfinished = rows[start]?.type === 'user' || rows[start]?.type === 'result'
  const notices = rows.slice(start + 1).filter((row) => row.type === 'notice')
  return notices.slice(isUnfinished ? 0 : -1).findLast(({ body }) => body.error)
}

/** The rows that start unfolded: the latest diff and the latest command's output. */
export function featuredKeys(rows: Row[]): string[] {
  return ['diff', 'command'].flatMap(
    (type) => rows.findLast((row) => row.type === 'result' && row.result.details?.type === type)?.key ?? [],
  )
}

/** The key of the row that shows a message. Of a reply's rows, it is the first that holds one of the words. */
export function rowKeyOf({ seq, body }: Message, words: string[]): string | undefined {
  if (body.role === 'tool') return `call ${body.call_id}`
  if (body.role !== 'assistant') return `${seq}`
  const pattern = patternOf(words)
  const rows = replyRows(seq, body)
  // What was said comes before what was only thought.
  const ranked = rows.toSorted((a, b) => Number(a.type === 'thinking') - Number(b.type === 'thinking'))
  const textIn = (row: Row): string =>
    'text' in row ? row.text : row.type === 'open-call' ? row.call.arguments : ''
  return (ranked.find((row) => pattern && textIn(row).search(pattern) >= 0) ?? ranked[0])?.key
}

/** Finds any of the words as they are written, in any case. */
export function patternOf(words: string[]): RegExp | null {
  const escaped = words.filter(Boolean).map((word) => word.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'))
  return escaped.length > 0 ? new RegExp(escaped.join('|'), 'gi') : null
}

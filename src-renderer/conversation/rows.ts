import type { Branch } from '@shared/history'
import type { Message, Notice, Reply, ToolCall, ToolResult, UserBody } from '@shared/messages'

type Content = { key: string } & (
  | { type: 'user'; body: UserBody }
  | { type: 'branch'; branch: Branch }
  | { type: 'text' | 'thinking' | 'remark'; text: string }
  | { type: 'notice'; body: Notice }
  | { type: 'open-call'; call: ToolCall }
  | { type: 'result'; result: ToolResult; call?: ToolCall }
  | { type: 'turn-end' }
)

/** One thing to draw in the conversation. `seq` is the message that gives it its place. */
export type Row = Content & Pick<Message, 'seq' | 'turn'>

const ENDINGS = {
  interrupted: 'Stopped before the reply was finished.',
  length: 'The reply was cut off at the model’s output limit. Ask it to continue.',
  refused: 'The model declined to answer. Rephrase the request, or pick another model.',
}
const EMPTY_REPLY = 'The model ended its turn without an answer. Ask again, or pick another model.'

/** A result takes the place of its call. If that is on an earlier page, it stands where it was stored. */
export function toRows(messages: Message[], branches: Branch[] = []): Row[] {
  const partingAfter = (after: number | null, { seq = 0, turn = 0 }: Partial<Message> = {}): Row[] =>
    branches
      .filter(({ parts_after }) => parts_after === after)
      .map((branch) => ({ key: `branch ${branch.head}`, type: 'branch', branch, seq, turn }))
  const rows = partingAfter(messages[0]?.parent ?? null, messages[0])
  const callRows = new Map<string, number>()
  for (const message of messages) {
    const { seq, turn, body } = message
    if (body.role === 'user') rows.push({ key: `${seq}`, type: 'user', body, seq, turn })
    else if (body.role === 'notice') rows.push({ key: `${seq}`, type: 'notice', body, seq, turn })
    else if (body.role === 'tool') {
      const index = callRows.get(body.call_id) ?? rows.length
      const open = rows[index]
      const call = open?.type === 'open-call' ? open.call : undefined
      rows[index] = {
        key: `call ${body.call_id}`,
        type: 'result',
        result: body,
        call,
        seq: open?.seq ?? seq,
        turn,
      }
    } else {
      for (const row of replyRows(seq, body)) {
        if (row.type === 'open-call') callRows.set(row.call.id, rows.length)
        rows.push({ ...row, seq, turn })
      }
    }
    rows.push(...partingAfter(seq, message))
  }
  return rows
}

/** Closes each turn that is over, after its last step. News that comes later, such as of an undo, follows. */
export function withTurnEnds(rows: Row[], isWorking: boolean): Row[] {
  const lastSteps = new Map(rows.filter(isStep).map((row) => [row.turn, row]))
  const latest = rows.findLast(isStep)
  // A turn is under way a moment before its first message is stored.
  const open = isWorking && latest?.type !== 'text' && latest?.type !== 'remark' ? latest : undefined
  return rows.flatMap((row): Row[] => {
    const { seq, turn } = row
    return row === lastSteps.get(turn) && row !== open
      ? [row, { key: `end ${turn}`, type: 'turn-end', seq, turn }]
      : [row]
  })
}

function isStep({ type }: Row): boolean {
  return type !== 'notice' && type !== 'branch' && type !== 'turn-end'
}

function replyRows(seq: number, reply: Reply): Content[] {
  const rows = reply.parts.flatMap((part, index): Content[] => {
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
  const start = rows.findLastIndex(isStep)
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
  const textIn = (row: Content): string =>
    'text' in row ? row.text : row.type === 'open-call' ? row.call.arguments : ''
  return (ranked.find((row) => pattern && textIn(row).search(pattern) >= 0) ?? ranked[0])?.key
}

/** Finds any of the words as they are written: in any case, however accents are encoded and lines are broken. */
export function patternOf(words: string[]): RegExp | null {
  const forms = words
    .filter((word) => word.trim() !== '')
    .flatMap((word) => [word, word.normalize('NFC'), word.normalize('NFD')])
  const escaped = [...new Set(forms)].map((form) =>
    // Trying each blank of a long run as a start would take time by the square of its length.
    form
      .replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')
      .replace(/\s+/g, (_, at) => (at === 0 ? '(?<!\\s)\\s+' : '\\s+')),
  )
  return escaped.length > 0 ? new RegExp(escaped.join('|'), 'giu') : null
}

import { createHash, randomUUID } from 'node:crypto'
import { callsOf, type MessageBody } from '@shared/messages'

const PORTABLE = /^[\w-]{1,40}$/
/** Half a character is changed on its way to the store or a server, so that two ids could become one. */
const UNFIT = /[\p{Cc}\p{Surrogate}]/u
const SHORT = /^[a-z\d]{9}$/i

/** Nine letters and digits, the one form that every server takes. Always the same for the same id. */
export function shortId(id: string): string {
  if (SHORT.test(id)) return id
  return createHash('sha256').update(id).digest('base64').replace(/[+/=]/g, '').slice(0, 9)
}

/** An id from one server in a form that others take. */
export function portableId(id: string): string {
  return PORTABLE.test(id) ? id : shortId(id)
}

/** Gives a function that keeps a server's id unless it is missing, unfit or used already. */
export function uniqueIds(
  history: readonly MessageBody[],
  taken: ReadonlySet<string> = new Set(),
): (wanted: string) => string {
  const used = new Set<string>()
  for (const body of history) {
    if (body.role !== 'assistant') continue
    for (const { id } of callsOf(body)) used.add(id)
  }
  return (wanted) => {
    const isFree = !used.has(wanted) && !taken.has(wanted)
    const id = isFree && wanted.trim() !== '' && !UNFIT.test(wanted) ? wanted : shortId(randomUUID())
    used.add(id)
    return id
  }
}

import type { Visit } from './visit'

const KEEP_MS = 10 * 60_000
const MAX_VISITS = 16
const MAX_SIZE = 48 * 1024 * 1024

/** The least recently used comes first. */
const visits = new Map<string, { visit: Visit; timer: NodeJS.Timeout }>()

export function recall(key: string): Visit | undefined {
  return visits.get(key)?.visit
}

/** Keeps a download for the calls that read on in it. */
export function remember(key: string, visit: Visit): void {
  forget(key)
  visits.set(key, { visit, timer: setTimeout(() => forget(key), KEEP_MS).unref() })
  for (const oldest of visits.keys()) if (visits.size > MAX_VISITS || totalSize() > MAX_SIZE) forget(oldest)
}

function forget(key: string): void {
  clearTimeout(visits.get(key)?.timer)
  visits.delete(key)
}

function totalSize(): number {
  return [...visits.values()].reduce(
    (sum, { visit: { content } }) => sum + (content.kind === 'text' ? content.text : content.bytes).length,
    0,
  )
}

import { MAX_PAGE, type Page, type PageQuery } from '@shared/page'
import type { AuditEntry } from '@shared/permission-operations'
import { z } from 'zod'

type Read = (query: PageQuery) => Promise<Page<AuditEntry>>

const Arguments = z.record(z.string(), z.unknown())

/** Reads on until a page of denied and failed calls is full, so that none hides behind pages of good ones. */
export async function readProblems(read: Read, { limit, cursor }: PageQuery): Promise<Page<AuditEntry>> {
  const items: AuditEntry[] = []
  do {
    const page = await read({ limit: MAX_PAGE, cursor })
    items.push(...page.items.filter(({ outcome }) => outcome === 'denied' || outcome === 'error'))
    cursor = page.next_cursor ?? undefined
  } while (cursor !== undefined && items.length < limit)
  return { items, next_cursor: cursor ?? null }
}

/** Each argument's name and value. Those that were cut short, or are broken, stay as they were written. */
export function argumentsOf(json: string): [string, string][] {
  try {
    return Object.entries(Arguments.parse(JSON.parse(json.trim() || '{}'))).map(([name, value]) => [
      name,
      typeof value === 'string' ? value : JSON.stringify(value),
    ])
  } catch {
    return [['arguments', json]]
  }
}

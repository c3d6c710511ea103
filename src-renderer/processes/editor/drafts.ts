import { z } from 'zod'

const PREFIX = 'loom-process-draft:'

export const Draft = z.object({
  text: z.string(),
  /** The text that the edits began with. */
  base: z.string(),
  /** The user's own process that `base` is of. Null for a new one, or a copy. */
  replaces: z.string().nullable(),
})
export type Draft = z.infer<typeof Draft>

/** Unsaved text outlasts the editor, a reload and a restart. `name` is null for a new process. */
export function readDraft(name: string | null): Draft | undefined {
  return Draft.safeParse(JSON.parse(localStorage.getItem(PREFIX + (name ?? '')) ?? 'null')).data
}

/** One without edits is not kept. False where the window has no room for it. */
export function keepDraft(name: string | null, draft: Draft): boolean {
  try {
    if (isEdited(draft)) localStorage.setItem(PREFIX + (name ?? ''), JSON.stringify(draft))
    else dropDraft(name)
    return true
  } catch {
    return false
  }
}

/** The draft of `saved` has been saved as `name`. Another one that was kept under that name takes its place. */
export function vacate(name: string, saved: string | null): void {
  const other = name === saved ? undefined : readDraft(name)
  dropDraft(saved)
  if (other) keepDraft(saved, other)
}

function dropDraft(name: string | null): void {
  localStorage.removeItem(PREFIX + (name ?? ''))
}

export function namesWithDrafts(): (string | null)[] {
  const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX))
  return keys.sort().map((key) => key.slice(PREFIX.length) || null)
}

/** The editor drops a byte order mark and evens out line endings, and neither is an edit. */
export function isEdited({ text, base }: Draft): boolean {
  const plain = (words: string): string => words.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n')
  return plain(text) !== plain(base)
}

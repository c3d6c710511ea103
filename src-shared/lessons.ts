import { z } from 'zod'
import { Empty, MaybeInWorkspace, operation, Path } from './operation'
import { PageQuery, pageOf, WholeNumber } from './page'
import { counted } from './words'

export const DAY_MS = 24 * 60 * 60 * 1000
export const KEPT_DAYS = 90
export const MAX_LESSON_CHARS = 500

/** What Loom has learned in a workspace: the user's own words, or its own account of what fixed a failure. */
export const Lesson = z.object({
  id: z.number(),
  workspace: z.string(),
  kind: z.enum(['preference', 'correction', 'fix']),
  text: z.string(),
  /** When it was last learned or edited. */
  created_at: z.number(),
  /** That, or the last day on which it was offered to a model. */
  used_at: z.number(),
  expires_at: z.number(),
  /** Whether a new session would get it. Not where newer ones fill the budget, or learning is off. */
  offered: z.boolean(),
})
export type Lesson = z.infer<typeof Lesson>

const Text = z
  .string()
  .trim()
  .min(1, 'It is empty.')
  .max(MAX_LESSON_CHARS, `It may have ${MAX_LESSON_CHARS} characters. Put longer guidance in AGENTS.md.`)

/** `on` is the user's own setting, and `here` what holds in the workspace. */
export const Learning = z.object({ on: z.boolean(), here: z.boolean() })
export type Learning = z.infer<typeof Learning>

export const lessonOperations = {
  /** Newest first. */
  'lessons.list': operation('GET /learned', PageQuery.extend({ workspace: Path.optional() }), pageOf(Lesson)),
  /** Keeps a preference as it is given, in any language. */
  'lessons.add': operation('POST /learned', z.object({ workspace: Path, text: Text }), Lesson),
  'lessons.edit': operation('PATCH /learned/:id', z.object({ id: WholeNumber, text: Text }), Lesson),
  'lessons.delete': operation('DELETE /learned/:id', z.object({ id: WholeNumber }), Empty),
  /** Sets `learning` in the user's config. */
  'lessons.switch': operation('PUT /learning', z.object({ on: z.boolean() }), Empty),
  'lessons.status': operation('GET /learning', MaybeInWorkspace, Learning),
}

export function learnedInWords(...texts: string[]): string {
  return `Learned for later sessions: ${texts.map((text) => `“${text}”`).join(' ')} (see /learned)`
}

export function ageInWords(time: number, now = Date.now()): string {
  const days = Math.floor((now - time) / DAY_MS)
  return days < 1 ? 'today' : `${counted(days, 'day')} ago`
}

import { z } from 'zod'
import { Empty, operation, Path } from './operation'
import { PageQuery, pageOf, WholeNumber } from './page'

/** What Loom has learned in a workspace: the user's own words, or its own account of what fixed a failure. */
export const Lesson = z.object({
  id: z.number(),
  workspace: z.string(),
  kind: z.enum(['preference', 'correction', 'fix']),
  text: z.string(),
  created_at: z.number(),
  /** When it was last learned, edited or offered to a model. */
  used_at: z.number(),
  expires_at: z.number(),
})
export type Lesson = z.infer<typeof Lesson>

export const lessonOperations = {
  /** Newest first. */
  'lessons.list': operation('GET /learned', PageQuery.extend({ workspace: Path.optional() }), pageOf(Lesson)),
  'lessons.edit': operation(
    'PATCH /learned/:id',
    z.object({
      id: WholeNumber,
      text: z
        .string()
        .trim()
        .min(1, 'It is empty. Delete it instead.')
        .max(500, 'It may have 500 characters.'),
    }),
    Lesson,
  ),
  'lessons.delete': operation('DELETE /learned/:id', z.object({ id: WholeNumber }), Empty),
}

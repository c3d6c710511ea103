import { z } from 'zod'
import { operation, Path } from './operation'
import { pageOf, PageQuery } from './page'
import { PackageOrigin } from './processes'

/** In any letter case. */
export const SKILL_FILE = 'SKILL.md'

export const SkillSummary = z.object({
  name: z.string(),
  description: z.string(),
  source: z.enum(['workspace', 'user']),
  /** Where it is listed, which may be a link. */
  folder: z.string(),
  /** `shadowed`: another of its name comes first. */
  state: z.enum(['ready', 'shadowed', 'broken']),
  /** Why it is not ready. */
  problem: z.string().nullable(),
  warnings: z.array(z.string()),
  /** Whether the model is told of it, and may load it. */
  model_invocable: z.boolean(),
  /** Whether `/name` calls it. */
  user_invocable: z.boolean(),
  /** It is at the top of the user's skills, and not part of a workspace or of a larger folder. */
  removable: z.boolean(),
  /** Where Loom installed it from. */
  origin: PackageOrigin.nullable(),
})
export type SkillSummary = z.infer<typeof SkillSummary>

export const skillOperations = {
  /** The user's and the workspace's, by name, with those that are shadowed or broken. */
  'skills.list': operation(
    'GET /skills',
    PageQuery.extend({ workspace: Path.optional() }),
    pageOf(SkillSummary),
  ),
  /** For a skill in Loom's home. One that was written or changed by hand is kept aside, and `notes` say where. */
  'skills.remove': operation(
    'DELETE /skills/:name',
    z.object({ name: z.string().min(1).max(255), workspace: Path.optional() }),
    z.object({ notes: z.array(z.string()) }),
  ),
}

import { z } from 'zod'
import { DownloadProgress } from './downloads'
import { Empty, operation, Path } from './operation'
import { ProcessDefinition } from './process-definition'
import { BundledTool, Finding, PackageOrigin, ProcessSummary } from './processes'
import { SkillSummary } from './skills'

/** In base64 it still fits the server's limit for a body. */
export const MAX_UPLOAD_BYTES = 50 * 1024 * 1024
export const UPLOAD_TOO_LARGE = 'An upload may have 50 MB. Take large files out of the package.'

export const PackageFile = z.object({
  path: z.string(),
  bytes: z.number(),
  /** Code that is not a tool itself, but that a tool can import or run. */
  is_code: z.boolean(),
  /** Null for a tool, whose code is in `tools`, for what is not text, and past the review's limit. */
  text: z.string().nullable(),
})
export type PackageFile = z.infer<typeof PackageFile>

export const PackageChange = z.object({ path: z.string(), kind: z.enum(['added', 'changed', 'removed']) })
export type PackageChange = z.infer<typeof PackageChange>

const Risk = z.object({ level: z.enum(['low', 'medium', 'high']), reasons: z.array(z.string()) })

/** All that the user sees before they accept. It is of a copy that Loom holds, and that copy is what is installed. */
export const PackageReview = z.object({
  id: z.string(),
  origin: PackageOrigin,
  definition: ProcessDefinition,
  /** Warnings only: a package with errors gets no review. */
  findings: z.array(Finding),
  tools: z.array(BundledTool),
  /** What package.json has Loom install. */
  dependencies: z.array(z.object({ name: z.string(), range: z.string() })),
  files: z.array(PackageFile),
  risk: Risk,
  /** What else to know before accepting, such as a required tool that is missing, or what was left out. */
  notes: z.array(z.string()),
  /** The process of the same name that it would replace or hide. */
  replaces: ProcessSummary.nullable(),
  /** Against the user's process that it would replace. Null where there is none. */
  changes: z.array(PackageChange).nullable(),
})
export type PackageReview = z.infer<typeof PackageReview>

export const ReviewedSkill = z.object({
  name: z.string(),
  description: z.string(),
  /** With the skill's own subfolder. */
  origin: PackageOrigin,
  /** All of its SKILL.md. */
  text: z.string(),
  /** The others. */
  files: z.array(PackageFile),
  warnings: z.array(z.string()),
  /** The user's skill of the same name. */
  replaces: SkillSummary.nullable(),
  changes: z.array(PackageChange).nullable(),
})
export type ReviewedSkill = z.infer<typeof ReviewedSkill>

/** What a source with skills gets in place of a `PackageReview`. */
export const SkillsReview = z.object({
  id: z.string(),
  origin: PackageOrigin,
  skills: z.array(ReviewedSkill),
  risk: Risk,
  /** Such as which skills were left out, and why. */
  notes: z.array(z.string()),
})
export type SkillsReview = z.infer<typeof SkillsReview>

export const AnyReview = z.union([PackageReview, SkillsReview])
export type AnyReview = z.infer<typeof AnyReview>

export const ALL_SKILLS = '*'
const SkillNames = z.array(z.string().trim().min(1).max(255)).min(1).max(5000)

const InReview = z.object({ id: z.string().regex(/^[\w-]{1,64}$/) })

export const packageOperations = {
  /** Fetches and reads a package, and runs none of it. A client that chooses the `id` can follow or cancel that. */
  'packages.review': operation(
    'POST /package-reviews',
    z.object({
      id: InReview.shape.id.optional(),
      /** A folder, a .yaml file, a SKILL.md, an archive, a git URL, github.com/owner/repo or owner/repo. With `upload`, its name. */
      source: z.string().trim().min(1, 'Name a folder, a file or a repository.').max(4096),
      ref: z.string().trim().min(1).max(255).optional(),
      subfolder: z.string().trim().min(1).max(4096).optional(),
      /** Only these skills, or `*` for all, also where the source has a process. */
      skills: SkillNames.optional(),
      /** A .yaml file, a SKILL.md or an archive, in base64, from a browser. */
      upload: z
        .string()
        .max(Math.ceil(MAX_UPLOAD_BYTES / 3) * 4, UPLOAD_TOO_LARGE)
        .optional(),
      /** A relative path starts here. */
      workspace: Path.optional(),
    }),
    AnyReview,
  ),
  /** Null where nothing is under way for this review. */
  'packages.progress': operation(
    'GET /package-reviews/:id/progress',
    InReview,
    z.object({ progress: DownloadProgress.nullable() }),
  ),
  /** Accepts a review. Answers once the package is in place. After a failure, it can be accepted again. */
  'packages.install': operation(
    'POST /package-reviews/:id/accept',
    InReview.extend({
      /** Only these of the review's skills. */
      skills: SkillNames.optional(),
    }),
    z.union([
      z.object({ process: ProcessSummary, warnings: z.array(z.string()) }),
      z.object({ skills: z.array(SkillSummary), warnings: z.array(z.string()) }),
    ]),
  ),
  /** Drops a review, and stops its fetching or installing. */
  'packages.discard': operation('DELETE /package-reviews/:id', InReview, Empty),
  /** For any process in Loom's home. Tasks that began with it keep it. */
  'packages.remove': operation(
    'DELETE /processes/:name',
    z.object({ name: z.string().min(1).max(255), workspace: Path.optional() }),
    z.object({ notes: z.array(z.string()) }),
  ),
}

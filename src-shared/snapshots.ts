import { z } from 'zod'

/** How far the snapshot of a workspace is, which a command waits for. */
export const SnapshotStatus = z.object({
  workspace: z.string(),
  /** `none`: no turn has asked for it yet. */
  state: z.enum(['none', 'listing', 'copying', 'ready', 'too_large', 'failed']),
  /** While listing, `total` counts the files found so far. */
  done: z.number(),
  total: z.number(),
  /** For `too_large` and `failed`: the cause, what follows from it, and the way out. */
  problem: z.string().nullable(),
})
export type SnapshotStatus = z.infer<typeof SnapshotStatus>

export const SnapshotUsage = z.object({ folder: z.string(), bytes: z.number(), copies: z.number() })
export type SnapshotUsage = z.infer<typeof SnapshotUsage>

export const Freed = z.object({ freed_bytes: z.number() })
export type Freed = z.infer<typeof Freed>

import { z } from 'zod'
import { ErrorInfo } from './errors'
import { Empty, operation } from './operation'

export const DownloadProgress = z.object({
  /** What is happening now, in words. */
  step: z.string(),
  done_bytes: z.number(),
  total_bytes: z.number().nullable(),
})
export type DownloadProgress = z.infer<typeof DownloadProgress>

/** A model on its way. Starting the same one again resumes it. */
export const Download = DownloadProgress.extend({
  id: z.string(),
  label: z.string(),
  state: z.enum(['running', 'done', 'failed', 'cancelled']),
  /** Once it is done: the model's name in the config. */
  model: z.string().optional(),
  error: ErrorInfo.optional(),
})
export type Download = z.infer<typeof Download>

export const downloadOperations = {
  /** Those that this Loom has started. */
  'downloads.list': operation('GET /downloads', Empty, z.object({ items: z.array(Download) })),
  /** What has arrived is kept. */
  'downloads.cancel': operation('POST /downloads/cancel', z.object({ id: z.string() }), Empty),
}

import { z } from 'zod'
import { Download } from './downloads'
import { Empty, operation, Path } from './operation'

export const RunnerModel = z.object({
  /** For `runner.add`. */
  source: z.string(),
  label: z.string(),
  bytes: z.number(),
  /** The memory that a computer needs to run it well. */
  needs_bytes: z.number(),
  /** The best that fits this computer. One at most. */
  recommended: z.boolean(),
  downloaded_bytes: z.number(),
})
export type RunnerModel = z.infer<typeof RunnerModel>

export const RunnerStatus = z.object({
  state: z.enum(['missing', 'installed', 'unsupported']),
  /** What the first use fetches, where it is installed, or why it cannot run here. */
  detail: z.string(),
  memory_bytes: z.number(),
  models: z.array(RunnerModel),
})
export type RunnerStatus = z.infer<typeof RunnerStatus>

export const runnerOperations = {
  'runner.status': operation('GET /runner', Empty, RunnerStatus),
  /**
   * Fetches the runner and the model as needed, then adds the model to the config. `source` is
   * `hf:owner/repo/file.gguf`, such a file's address on Hugging Face, or the path of a GGUF file.
   */
  'runner.add': operation('POST /runner/models', z.object({ source: Path }), Download),
}

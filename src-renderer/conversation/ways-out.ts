import type { ErrorCode } from '@shared/errors'

/** `continue` is a retry by another name. `settings` opens at the model, `models` at their list. */
export type WayOut = 'retry' | 'continue' | 'switch' | 'compact' | 'settings' | 'models' | 'limit' | 'space'

interface Advice {
  heading: string
  /** The one that is most likely to help comes first. */
  ways: WayOut[]
}

const FIX_THE_MODEL: WayOut[] = ['settings', 'switch', 'retry']
const TRY_AGAIN: WayOut[] = ['retry', 'switch']

export const ADVICE: Record<ErrorCode, Advice> = {
  auth: { heading: 'The model’s server denied access', ways: FIX_THE_MODEL },
  unknown_model: { heading: 'The model was not found', ways: FIX_THE_MODEL },
  bad_request: { heading: 'The request to the model failed', ways: ['switch', 'settings', 'retry'] },
  download_failed: { heading: 'A download failed', ways: [...TRY_AGAIN, 'models'] },
  unreachable: { heading: 'The model cannot be reached', ways: [...TRY_AGAIN, 'settings'] },
  rate_limited: { heading: 'The model’s rate limit is reached', ways: TRY_AGAIN },
  server_error: { heading: 'The model’s server failed', ways: TRY_AGAIN },
  stream_broken: { heading: 'The reply broke off', ways: TRY_AGAIN },
  context_overflow: {
    heading: 'The conversation is too long',
    ways: ['compact', 'switch', 'settings', 'retry'],
  },
  bad_config: { heading: 'The settings have a problem', ways: ['models', 'switch', 'retry'] },
  spending_limit: { heading: 'The spending limit is reached', ways: ['limit', 'retry'] },
  step_limit: { heading: 'The limit on steps is reached', ways: ['continue'] },
  tool_failed: { heading: 'The turn could not go on', ways: ['switch', 'retry'] },
  task_failed: { heading: 'The task failed', ways: TRY_AGAIN },
  stale_file: { heading: 'A file changed meanwhile', ways: ['retry'] },
  storage: { heading: 'Loom could not save', ways: ['retry', 'space'] },
  newer_database: { heading: 'This Loom is too old for its data', ways: [] },
  damaged_database: { heading: 'Loom’s database is damaged', ways: [] },
  workspace_lost: { heading: 'The folder is gone', ways: ['retry'] },
  busy: { heading: 'The session is busy', ways: ['retry'] },
  blocked: { heading: 'This was blocked', ways: ['retry'] },
  not_found: { heading: 'Something is missing', ways: ['retry'] },
  invalid_input: { heading: 'Loom cannot take this', ways: ['retry'] },
  internal: { heading: 'Something went wrong in Loom', ways: ['retry'] },
}

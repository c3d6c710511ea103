import { z } from 'zod'

export const ErrorKind = z.enum(['engine', 'model', 'tool', 'state', 'config'])
export type ErrorKind = z.infer<typeof ErrorKind>

export const ErrorCode = z.enum([
  'internal',
  'invalid_input',
  'not_found',
  'busy',
  'blocked',
  'storage',
  'newer_database',
  'damaged_database',
  'workspace_lost',
  'bad_config',
  'tool_failed',
  'stale_file',
  'auth',
  'unknown_model',
  'unreachable',
  'bad_request',
  'context_overflow',
  'rate_limited',
  'server_error',
  'stream_broken',
  'spending_limit',
  'download_failed',
  'step_limit',
  'task_failed',
])
export type ErrorCode = z.infer<typeof ErrorCode>

/** An error as it crosses IPC or HTTP. The message names the cause and the way out. */
export const ErrorInfo = z.object({
  kind: ErrorKind,
  code: ErrorCode,
  message: z.string(),
  /** The model whose request failed, by its name in the config. */
  model: z.string().optional(),
})
export type ErrorInfo = z.infer<typeof ErrorInfo>

/** The body of each failed HTTP request. */
export const ErrorBody = z.object({ error: ErrorInfo })

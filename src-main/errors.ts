import type { ErrorCode, ErrorInfo, ErrorKind } from '@shared/errors'
import { messageOf } from '@shared/words'

export { messageOf }

interface ErrorTraits {
  kind: ErrorKind
  retryable: boolean
  httpStatus: 400 | 404 | 409 | 500 | 502
  exitCode: 1 | 2
}

const MODEL_REFUSED: ErrorTraits = { kind: 'model', retryable: false, httpStatus: 502, exitCode: 1 }
const MODEL_FALTERED: ErrorTraits = { ...MODEL_REFUSED, retryable: true }

/** The one error mapping: what each code means for retries, HTTP and the terminal. */
export const ERROR_TRAITS: Record<ErrorCode, ErrorTraits> = {
  internal: { kind: 'engine', retryable: false, httpStatus: 500, exitCode: 1 },
  invalid_input: { kind: 'engine', retryable: false, httpStatus: 400, exitCode: 2 },
  not_found: { kind: 'state', retryable: false, httpStatus: 404, exitCode: 2 },
  busy: { kind: 'state', retryable: false, httpStatus: 409, exitCode: 1 },
  blocked: { kind: 'state', retryable: false, httpStatus: 409, exitCode: 1 },
  storage: { kind: 'state', retryable: true, httpStatus: 500, exitCode: 1 },
  newer_database: { kind: 'state', retryable: false, httpStatus: 500, exitCode: 1 },
  damaged_database: { kind: 'state', retryable: false, httpStatus: 500, exitCode: 1 },
  workspace_lost: { kind: 'state', retryable: false, httpStatus: 409, exitCode: 1 },
  bad_config: { kind: 'config', retryable: false, httpStatus: 400, exitCode: 2 },
  tool_failed: { kind: 'tool', retryable: false, httpStatus: 500, exitCode: 1 },
  stale_file: { kind: 'tool', retryable: false, httpStatus: 409, exitCode: 1 },
  auth: MODEL_REFUSED,
  unknown_model: MODEL_REFUSED,
  unreachable: MODEL_REFUSED,
  bad_request: MODEL_REFUSED,
  context_overflow: MODEL_REFUSED,
  rate_limited: MODEL_FALTERED,
  server_error: MODEL_FALTERED,
  stream_broken: MODEL_FALTERED,
  spending_limit: { kind: 'state', retryable: false, httpStatus: 409, exitCode: 1 },
  step_limit: { kind: 'state', retryable: false, httpStatus: 409, exitCode: 1 },
  task_failed: { kind: 'engine', retryable: false, httpStatus: 500, exitCode: 1 },
  download_failed: { kind: 'engine', retryable: false, httpStatus: 502, exitCode: 1 },
}

export class LoomError extends Error {
  override readonly name = 'LoomError'
  readonly code: ErrorCode
  readonly retryAfterMs: number | undefined
  /** The model whose request failed, by its name in the config. */
  model: string | undefined

  constructor(code: ErrorCode, message: string, options: { cause?: unknown; retryAfterMs?: number } = {}) {
    super(message, { cause: options.cause })
    this.code = code
    this.retryAfterMs = options.retryAfterMs
  }

  get kind(): ErrorKind {
    return ERROR_TRAITS[this.code].kind
  }

  get retryable(): boolean {
    return ERROR_TRAITS[this.code].retryable
  }

  get info(): ErrorInfo {
    return {
      kind: this.kind,
      code: this.code,
      message: this.message,
      ...(this.model && { model: this.model }),
    }
  }
}

export const DISK_IS_FULL = 'the disk is full. Free some space on it, then try again.'

const DISK_TROUBLES: Record<string, string> = {
  ENOSPC: DISK_IS_FULL,
  SQLITE_FULL: DISK_IS_FULL,
  EDQUOT: 'your quota on the disk is used up. Free some space, then try again.',
  EROFS: 'the disk is read-only. Make it writable, then try again.',
}

/** Why a write failed, and the way out, to follow a colon. Undefined where neither room nor permission is lacking. */
export function troubleWriting(error: unknown): string | undefined {
  const code = systemCode(error) ?? ''
  if (code !== 'EACCES') return DISK_TROUBLES[code]
  return `you have no permission to write ${pathOf(error) ?? 'there'}. Change that, then try again.`
}

/** By its words too, which are all that is left of an error from another thread. */
export function isDiskFull(error: unknown): boolean {
  return toLoomError(error).message.includes(DISK_IS_FULL)
}

export function toLoomError(error: unknown): LoomError {
  if (error instanceof LoomError) return error
  const trouble = DISK_TROUBLES[systemCode(error) ?? '']
  return trouble === undefined
    ? new LoomError('internal', messageOf(error), { cause: error })
    : new LoomError('storage', `Loom cannot write ${pathOf(error) ?? 'a file'}: ${trouble}`, { cause: error })
}

function pathOf(error: unknown): string | undefined {
  return error instanceof Error && 'path' in error && typeof error.path === 'string'
    ? `to ${error.path}`
    : undefined
}

export function hasCode(error: unknown, code: ErrorCode): error is LoomError {
  return error instanceof LoomError && error.code === code
}

export function shuttingDown(): LoomError {
  return new LoomError('busy', 'Loom is shutting down.')
}

/** The code of a system or SQLite error, such as ENOENT. */
export function systemCode(error: unknown): string | undefined {
  return error instanceof Error && 'code' in error && typeof error.code === 'string' ? error.code : undefined
}

/** The error, then its cause, and so on. */
export function causesOf(error: unknown): unknown[] {
  return error instanceof Error && error.cause !== undefined ? [error, ...causesOf(error.cause)] : [error]
}

import { z } from 'zod'
import type { ErrorCode } from '@shared/errors'
import { causesOf, LoomError, messageOf, systemCode } from '../errors'
import { pasteable } from '../pasteable'
import { entryAdvice, keyAdvice, memoryAdvice, overflowAdvice, setting, settingAndPlace } from './advice'
import { baseUrl } from './endpoint'
import { ServerFault, withoutSecrets } from './fault'
import type { Connection } from './model'
import { saysNoTools, saysOverflow } from './refusals'

const NO_CREDIT = /insufficient[ _](quota|credits|balance)|credit balance/i
const BAD_KEY = /authentication_error|invalid_api_key|api key (is )?not valid|valid api key/i
const NO_MODEL =
  /model_not_found|\bmodel\b.{0,120}(not found|not exist)|(invalid|unknown|not a valid) model|^model:/i
const NO_MEMORY = /requires more (system|gpu) memory|out of memory/i
const NOT_LOADED = /model failed to load|unable to load model/i
const CERTIFICATE = /CERT|SELF_SIGNED|UNABLE_TO_VERIFY/
const DROPPED = new Set(['ECONNRESET', 'EPIPE', 'UND_ERR_SOCKET'])

export function overflowError(
  connection: Connection,
  detail: string,
  { cause, isModelsLimit = false }: { cause?: unknown; isModelsLimit?: boolean },
): LoomError {
  const what = `The conversation no longer fits the model's context (${detail}).`
  return new LoomError('context_overflow', `${what} ${overflowAdvice(connection, isModelsLimit)}`, { cause })
}

function fromFault(fault: ServerFault, connection: Connection): LoomError {
  const { status = /invalid/.test(fault.label) ? 400 : 500, retryAfterMs } = fault
  const { provider, model } = connection.config
  const words = `${fault.ownWords} ${fault.label}`
  const said = [fault.status, fault.message].filter(Boolean).join(': ')
  const server = baseUrl(connection.config)
  const error = (code: ErrorCode, what: string, way = ''): LoomError =>
    new LoomError(code, `${server} ${what} (${said}). ${way}`.trim(), { cause: fault, retryAfterMs })

  if (status === 402 || NO_CREDIT.test(words)) {
    return error(
      'auth',
      'says that the account has no credit',
      'Add credit, or choose another model in Settings.',
    )
  }
  if (status === 401 || status === 403 || BAD_KEY.test(words)) {
    return error(
      'auth',
      connection.apiKey ? 'refused the API key' : 'needs an API key',
      keyAdvice(connection),
    )
  }
  if (status === 429 || /rate_limit/.test(fault.label)) return error('rate_limited', 'is limiting requests')
  if (status === 413 || saysOverflow(words)) {
    return overflowError(connection, said, { cause: fault })
  }
  if (saysNoTools(words)) {
    const way = `Set ${settingAndPlace(connection, 'model')} to a model with tool support.`
    return error('bad_request', 'refuses tools for this model', way)
  }
  if (NO_MEMORY.test(words)) {
    return error('bad_request', 'lacks the memory for this model', memoryAdvice(connection))
  }
  if (NOT_LOADED.test(words))
    return error(
      'bad_request',
      'cannot load this model',
      `See the server's log, or check ${settingAndPlace(connection, 'model')}.`,
    )
  if (status === 408 || status === 409 || status >= 500) return error('server_error', 'failed')
  if (/v1\/responses/.test(words) && /supported/.test(words)) {
    return error(
      'bad_request',
      'serves this model by another API',
      `Set ${setting(connection, 'api')} to responses.`,
    )
  }
  if (NO_MODEL.test(words)) {
    const pull = provider === 'ollama' ? `, or run "ollama pull ${pasteable(model, 'MODEL')}"` : ''
    const way = `Check ${settingAndPlace(connection, 'model')}${pull}.`
    return error('unknown_model', `does not have the model "${model}"`, way)
  }
  if (status < 400 || status === 404 || status === 405) {
    const hint = provider === 'openai' && !server.endsWith('/v1') ? ' It usually ends in /v1.' : ''
    return error(
      'unreachable',
      'does not answer as a model server',
      `Check ${settingAndPlace(connection, 'base_url')}.${hint}`,
    )
  }
  return error('bad_request', 'refused the request', entryAdvice(connection))
}

function describe(error: unknown, connection: Connection): string {
  if (error instanceof z.ZodError) return 'it was not in the expected format'
  const messages = causesOf(error).map((cause) => messageOf(cause) || systemCode(cause))
  return withoutSecrets(
    messages.filter((message) => message && message !== 'fetch failed').join(': '),
    connection,
  )
}

/** For a request that got no response at all. */
export function connectionError(error: unknown, connection: Connection): LoomError {
  const codes = causesOf(error).map((cause) => systemCode(cause) ?? '')
  if (codes.some((code) => DROPPED.has(code))) return toModelError(error, connection)
  const way = codes.some((code) => CERTIFICATE.test(code))
    ? 'Add its certificate to the system or to NODE_EXTRA_CA_CERTS, or'
    : 'See that the server is running and the network is up, and'
  const what = `Could not reach ${baseUrl(connection.config)} (${describe(error, connection)}).`
  return new LoomError('unreachable', `${what} ${way} check ${settingAndPlace(connection, 'base_url')}.`, {
    cause: error,
  })
}

/** The one mapping from what went wrong with a model server to what the user is told. */
export function toModelError(error: unknown, connection: Connection): LoomError {
  if (error instanceof LoomError) return error
  if (error instanceof ServerFault) return fromFault(error, connection)
  const message = `The answer from ${baseUrl(connection.config)} broke off (${describe(error, connection)}).`
  return new LoomError('stream_broken', message, { cause: error })
}

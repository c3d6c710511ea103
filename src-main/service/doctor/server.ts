import type { Diagnosis } from '@shared/doctor'
import type { ModelFacts } from '@shared/settings'
import { keyAdvice, settingAndPlace } from '../../models/advice'
import { baseUrl, defaultKeyVariable, isVendorHost } from '../../models/endpoint'
import { ServerFault, withoutSecrets } from '../../models/fault'
import type { Connection, Model } from '../../models/model'
import { connectionError, toModelError } from '../../models/model-error'
import { PROVIDERS } from '../../models/providers'
import { request } from '../../models/transport'
import { nearestName } from '../../nearest'
import { pasteable } from '../../pasteable'
import { withTimeLimit } from '../../time-limit'
import { cutLine, flatten } from '../../workspace/lines'
import { brief, failed, ok, warning } from './diagnosis'

export const LIMIT_S = 5
const MOST_NAMED = 5
const TRY_IT = '"loom models --test" tries the model itself.'

export interface Answer {
  diagnosis: Diagnosis
  facts: ModelFacts | null
}

/** Does the server answer, take the key and have the model? The model itself is asked nothing. */
export async function askServer(connection: Connection, model: Model, closing: AbortSignal): Promise<Answer> {
  const { config, apiKey } = connection
  if (!apiKey && !config.headers && defaultKeyVariable(config))
    return { diagnosis: failed(`${baseUrl(config)} needs an API key. ${keyAdvice(connection)}`), facts: null }
  const provider = await PROVIDERS[config.provider]()
  const signal = withTimeLimit(closing, LIMIT_S * 1000)
  try {
    const listed = await provider.listModels(connection, signal).then(
      (ids) => judgeList(connection, ids),
      (error: unknown) => judgeMissingList(connection, error),
    )
    if (listed.status === 'failed') return { diagnosis: listed, facts: null }
    // A slow list must not use up the time for this.
    const facts = await model.facts(withTimeLimit(closing, LIMIT_S * 1000))
    if (config.provider === 'openai' && !isVendorHost(config) && !facts.reported.includes('tools'))
      await tryKeyOnLlamaCpp(connection, signal)
    return { diagnosis: listed, facts }
  } catch (error) {
    const cause = signal.aborted
      ? connectionError(signal.reason, connection)
      : toModelError(error, connection)
    return { diagnosis: failed(cause), facts: null }
  }
}

/** llama.cpp lists its models for anybody. Other servers may answer this address in any way, which proves nothing. */
async function tryKeyOnLlamaCpp(connection: Connection, signal: AbortSignal): Promise<void> {
  const root = baseUrl(connection.config).endsWith('/v1') ? '/..' : ''
  try {
    await (await request(connection, `${root}/props`, { signal })).body?.getReader().cancel()
  } catch (error) {
    if (error instanceof ServerFault && error.status === 401 && error.message === 'Invalid API Key')
      throw error
  }
}

function judgeList(connection: Connection, ids: string[]): Diagnosis {
  const { config } = connection
  const server = baseUrl(config)
  if (ids.some((id) => isSameModel(id, config.model, config.provider === 'ollama')))
    return ok(`${server} answers, and has ${config.model}`)

  const names = ids.map((id) => cutLine(flatten(withoutSecrets(id, connection)), 100))
  const nearest = nearestName(config.model, names)
  const some = [...new Set([nearest ?? [], names].flat())].slice(0, MOST_NAMED).join(', ')
  const has =
    ids.length === 0 ? 'It lists none.' : `It has ${some}${ids.length > MOST_NAMED ? ' and more' : ''}.`
  const lacks = `${server} answers, but does not list "${config.model}". ${has}`
  const check = `Check ${settingAndPlace(connection, 'model')}`
  if (config.provider === 'ollama')
    return failed(`${lacks} ${check}, or run "ollama pull ${pasteable(config.model, 'MODEL')}".`)
  // llama.cpp serves its one file by any name.
  const takesAnyName = ids.length === 0 || (ids.length === 1 && ids.some((id) => id.endsWith('.gguf')))
  return takesAnyName
    ? warning(`${lacks} Such a server may take any name. ${TRY_IT}`)
    : failed(`${lacks} ${check}. If it takes names that it does not list, ${TRY_IT}`)
}

/** Many gateways serve a model and no list. A wrong address looks the same, so this is only a warning. */
function judgeMissingList(connection: Connection, error: unknown): Diagnosis {
  const isNoList =
    error instanceof ServerFault
      ? mayLackRoute(error, connection)
      : error instanceof Error && ['ZodError', 'SyntaxError'].includes(error.name)
  if (!isNoList) throw error
  const { config } = connection
  const server = baseUrl(config)
  const hint = config.provider === 'openai' && !server.endsWith('/v1') ? ' It usually ends in /v1.' : ''
  const said = error instanceof ServerFault ? ` (${error.status}: ${brief(error.message)})` : ''
  const words = `${server} answers, but with no list of models${said}. Check ${settingAndPlace(connection, 'base_url')}.${hint}`
  return config.provider === 'ollama' ? failed(words) : warning(`${words} ${TRY_IT}`)
}

/** Small servers refuse a route that they lack with any status, and some keys may chat but not list. */
function mayLackRoute(fault: ServerFault, connection: Connection): boolean {
  const { status = 0 } = fault
  if (status === 403) return true
  return ![429, 502, 503, 504].includes(status) && toModelError(fault, connection).code !== 'auth'
}

/** Lists give a model with its date, tag or folder, and servers take it without. Only Ollama's tags are other models. */
export function isSameModel(listed: string, wanted: string, isOllama: boolean): boolean {
  const plain = (name: string): string => name.toLowerCase().replace(/^models\/|:latest$/g, '')
  const [has, wants] = [plain(listed), plain(wanted)]
  if (has === wants || isOllama) return has === wants
  return has.replace(/-\d{8}$/, '') === wants.replace(/(-latest|-0|:[a-z]+)$/, '')
}

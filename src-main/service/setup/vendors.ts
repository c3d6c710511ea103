import { z } from 'zod'
import type { Source } from '@shared/setup'
import { recipientOfVendor, VendorId, VENDORS } from '@shared/vendors'
import { causesOf, messageOf } from '../../errors'
import { rememberKey } from '../../known-keys'
import { ServerFault, withoutSecrets } from '../../models/fault'
import type { Address } from './addresses'
import { ask, connectionTo, type Search, withinPatience } from './probe'
import { suitableModels, VendorList } from './vendor-models'

/** With one of these, other programs use the vendor's variable for another server's key. */
const REDIRECTS: Partial<Record<VendorId, string[]>> = {
  anthropic: ['ANTHROPIC_BASE_URL'],
  openai: ['OPENAI_BASE_URL', 'OPENAI_API_BASE'],
}

export function vendorAddress(id: VendorId): Address {
  if (id === 'anthropic' || id === 'openai') return { provider: id }
  return { provider: 'openai', base_url: VENDORS[id].url, api_key_env: VENDORS[id].keyVariable }
}

/** Why a key must not be sent to this vendor. Without `pasted`, it is the one in the environment. */
export function keyObjection(id: VendorId, env: NodeJS.ProcessEnv, pasted?: string): string | undefined {
  const { label, keyVariable } = VENDORS[id]
  const key = pasted ?? env[keyVariable]?.trim()
  if (!key) return `${keyVariable} is not set. Set it, or paste a key.`
  const subject = pasted ? 'This key' : `The key in ${keyVariable}`
  if (!/^[!-~]+$/.test(key))
    return `${subject} has a space or another character that no key has. Copy it again.`
  const owner = VendorId.options.find((each) => key.startsWith(VENDORS[each].keyPrefix ?? ' '))
  if (owner && owner !== id) {
    return `${subject} is for ${VENDORS[owner].label}, so it was not sent to ${label}. Choose ${VENDORS[owner].label} and paste it there.`
  }
  const redirect = pasted ? undefined : REDIRECTS[id]?.find((name) => leadsElsewhere(env[name], id))
  if (!redirect) return undefined
  return `${redirect} names another server, so ${keyVariable} was not sent to ${label}. Enter that server under "Add a model".`
}

function leadsElsewhere(url: string | undefined, id: VendorId): boolean {
  return !!url?.trim() && !(URL.canParse(url) && new URL(url).host === recipientOfVendor(id).host)
}

/** Asks the vendor for its models, with the pasted key or else the one in the environment. */
export async function askVendor(id: VendorId, search: Search, pasted?: string): Promise<Source> {
  const { label, url, keyVariable } = VENDORS[id]
  const key_variable = pasted ? undefined : keyVariable
  const source = { id, label, url, recipient: recipientOfVendor(id), key_variable, models: [], offers: [] }
  const key = pasted ?? search.env[keyVariable]?.trim()
  rememberKey(key)
  const objection = keyObjection(id, search.env, pasted)
  if (objection) return { ...source, problem: objection }

  const connection = connectionTo(vendorAddress(id), search.fetch, key)
  const signal = withinPatience(search)
  try {
    const [list] = await Promise.all([
      ask(connection, id === 'anthropic' ? '/v1/models?limit=1000' : '/models', VendorList, signal),
      // OpenRouter lists its models for anyone.
      id === 'openrouter' && ask(connection, '/key', z.unknown(), signal),
    ])
    const models = suitableModels(id, list)
    const problem =
      models.length > 0 ? null : `${label} offers this key no chat model. Check the account there.`
    return { ...source, models, problem }
  } catch (error) {
    const problem = signal.aborted ? unreachable(id, 'no answer in time') : problemOf(error, id, key_variable)
    return { ...source, problem: withoutSecrets(problem, connection) }
  }
}

function problemOf(error: unknown, id: VendorId, variable: string | undefined): string {
  const { label, keysUrl } = VENDORS[id]
  if (error instanceof z.ZodError || error instanceof SyntaxError)
    return unreachable(id, 'something else answered')
  if (!(error instanceof ServerFault)) return unreachable(id, messageOf(causesOf(error).at(-1)))
  const { status = 0, message } = error
  if (status < 400) return unreachable(id, 'something else answered')
  // The vendor's own words are left out here, since some quote a part of the key.
  if (status === 401 || (status === 400 && /api.key/i.test(message))) {
    return variable
      ? `${label} refused the key in ${variable}. Make a new one at ${keysUrl}, then paste it or set the variable.`
      : `${label} refused this key. Copy all of it again, or make a new one.`
  }
  const way =
    status === 429 || status >= 500
      ? 'Try again in a moment.'
      : `Check the account and the key at ${keysUrl}.`
  return `${label} did not list its models (${status}: ${message}). ${way}`
}

function unreachable(id: VendorId, reason: string): string {
  return `Could not reach ${recipientOfVendor(id).host} (${reason}). Check the network and its proxy, then try again.`
}

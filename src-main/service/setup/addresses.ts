import { isIPv6 } from 'node:net'
import { ModelConfig } from '@shared/settings'
import { type Recipient, ServerId } from '@shared/setup'
import { LoomError } from '../../errors'
import { configuredUrl } from '../../models/endpoint'

export type Address = Pick<ModelConfig, 'provider' | 'base_url' | 'api_key_env'>

export const OLLAMA_CLOUD = 'https://ollama.com'

const OLLAMA_PORT = 11434
const USUAL: Record<ServerId, string> = {
  ollama: `http://127.0.0.1:${OLLAMA_PORT}`,
  'lm-studio': 'http://127.0.0.1:1234',
  'llama.cpp': 'http://127.0.0.1:8080',
}
/** A server that listens on every address is reached on loopback. */
const EVERY_ADDRESS: Record<string, string> = { '0.0.0.0': '127.0.0.1', '[::]': '[::1]' }

/** Where to look for a server. Undefined where the search for it is off. */
export function addressOf(id: ServerId, env: NodeJS.ProcessEnv): Address | undefined {
  const listed = env.LOOM_LOCAL_SERVERS?.trim()
  const url = listed ? listedUrls(listed)[id] : id === 'ollama' ? ollamaUrl(env.OLLAMA_HOST) : USUAL[id]
  if (url === undefined) return undefined
  const root = url.replace(/(\/v1)?\/*$/, '')
  return id === 'ollama'
    ? { provider: 'ollama', base_url: root }
    : { provider: 'openai', base_url: `${root}/v1` }
}

function listedUrls(list: string): Partial<Record<ServerId, string>> {
  if (list.toLowerCase() === 'none') return {}
  const entries = list.split(',').filter((entry) => entry.trim() !== '')
  return Object.fromEntries(
    entries.map((entry) => {
      const [, name = '', url = ''] = /^\s*(.*?)\s*=\s*(.*?)\s*$/.exec(entry) ?? []
      const id = ServerId.options.find((each) => lettersOf(each) === lettersOf(name))
      if (id && isAddress(url)) return [id, url]
      throw new LoomError(
        'bad_config',
        `LOOM_LOCAL_SERVERS is not understood. Set it to "none", or to a list such as ollama=http://127.0.0.1:5000, with the names ${ServerId.options.join(', ')}.`,
      )
    }),
  )
}

const lettersOf = (name: string): string => name.toLowerCase().replace(/[^a-z]/g, '')
const isAddress = (url: string): boolean => ModelConfig.shape.base_url.safeParse(url).success

/** As Ollama reads it: the host and the port may each be missing, and a scheme brings its own port. */
function ollamaUrl(written = ''): string {
  const value = written.replace(/^[\s"']+|[\s"']+$/g, '').replace(/^ollama\.com$/, 'https://$&')
  const [, scheme, place = '', path = ''] = /^(\w+:\/\/)?([^/]*)(.*)$/s.exec(value) ?? []
  const host = isIPv6(place)
    ? `[${place}]`
    : place
        .replace(/^\d+$/, ':$&')
        .replace(/^(?=:|$)/, '127.0.0.1')
        .replace(/:$/, '')
  const port = scheme || /:\d+$/.test(host) ? '' : `:${OLLAMA_PORT}`
  const address = `${scheme ?? 'http://'}${host}${port}${path}`
  if (!isAddress(address)) {
    throw new LoomError('bad_config', 'OLLAMA_HOST is not an address. Set it to one such as 127.0.0.1:11434.')
  }
  const url = new URL(address)
  url.hostname = EVERY_ADDRESS[url.hostname] ?? url.hostname
  return url.href
}

export function isThisComputer({ hostname }: URL): boolean {
  return /^((.+\.)?localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1\])$/.test(hostname)
}

export function recipientAt(address: Address): Recipient {
  const url = configuredUrl(address)
  if (isThisComputer(url)) return null
  return { host: url.hostname, ...(url.hostname === 'ollama.com' && { company: 'Ollama' }) }
}

import { unescape } from 'node:querystring'
import { LoomError } from '../errors'

/** A hub or a registry. */
export interface Server {
  fetch: typeof fetch
  /** Without a login or a last slash, so it may be shown. */
  url: string
  /** The variable that names another server. */
  variable: string
  authorization: string | undefined
}

const MAX_REDIRECTS = 10

export function serverAt(address: string, variable: string, fetcher: typeof fetch, token?: string): Server {
  if (!/^https?:\/\//i.test(address) || !URL.canParse(address)) {
    throw new LoomError('bad_config', `${variable} is not an address that starts with https://. Correct it.`)
  }
  const { origin, pathname, username, password } = new URL(address)
  const login = Buffer.from(unescape(`${username}:${password}`)).toString('base64')
  const authorization = username ? `Basic ${login}` : token && `Bearer ${token}`
  return { fetch: fetcher, url: origin + pathname.replace(/\/+$/, ''), variable, authorization }
}

interface Asking {
  method?: 'HEAD'
  headers?: Record<string, string>
  signal: AbortSignal
  /** Takes a redirect as the answer. */
  isEnough?(redirect: Response): boolean
}

/** Follows redirects itself, so that the login goes to the server alone. */
export async function ask(server: Server, path: string, asking: Asking): Promise<Response> {
  const { method, signal } = asking
  let url = new URL(server.url + path)
  const { origin } = url
  for (let hops = 0; hops <= MAX_REDIRECTS; hops++) {
    // Sizes and ranges count the bytes of the file itself.
    const headers = new Headers({ ...asking.headers, 'accept-encoding': 'identity' })
    if (server.authorization && url.origin === origin) headers.set('authorization', server.authorization)
    const response = await server.fetch(url, { method, headers: [...headers], signal, redirect: 'manual' })
    const next = response.status >= 300 && response.status < 400 && response.headers.get('location')
    if (!next || asking.isEnough?.(response)) return response
    await response.body?.cancel()
    url = new URL(next, url)
  }
  throw new Error('too many redirects')
}

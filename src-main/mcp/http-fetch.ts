import { extractWWWAuthenticateParams, type FetchLike } from '@modelcontextprotocol/client'
import { neverConnected } from '../network/never-connected'
import { pasteable } from '../pasteable'
import { bounded } from './bounded'
import type { Login, RemoteLaunch } from './login/login'
import { inWords, Trouble } from './trouble'

export interface Remote {
  name: string
  launch: RemoteLaunch
  fetch: typeof fetch
  login: Login | undefined
}

/**
 * Adds the user's headers and token, and turns what ends a link into a Trouble. It follows no redirect: the SDK does,
 * and only within the origin.
 */
export function fetchFor(remote: Remote, onEnd: (trouble: Trouble) => void): FetchLike {
  const { name, launch, login } = remote
  let token: string | undefined
  const [odd] = Object.entries(launch.headers).find(([, value]) => /[^\t\x20-\x7e]/.test(value.trim())) ?? []
  if (odd) throw new Trouble(`Its header "${odd}" is not one line of plain ASCII characters. Copy it again.`)

  async function send(url: string | URL, init: RequestInit): Promise<Response> {
    const headers = new Headers(launch.headers)
    for (const [header, value] of new Headers(init.headers)) headers.set(header, value)
    if (token) headers.set('authorization', `Bearer ${token}`)
    try {
      return bounded(await remote.fetch(url, { ...init, headers, redirect: 'manual' }), onEnd)
    } catch (error) {
      if (!neverConnected(error)) throw error
      const message = `Cannot connect to it: ${inWords(error)}. Check its address, and that it is running.`
      const trouble = new Trouble(message, { isUnsent: true, cause: error })
      // No call learns of a stream that cannot be opened again.
      if (init.method === 'GET') onEnd(trouble)
      throw trouble
    }
  }

  async function authorized(url: string | URL, init: RequestInit): Promise<Response> {
    // The farewell of a Loom that quits is not worth a renewal.
    if (!login || init.method === 'DELETE') return send(url, init)
    const tried = (token = await login.token())
    const response = await send(url, init)
    if (response.status !== 401 || !tried || !(token = await login.renew(tried))) return response
    await response.body?.cancel()
    return send(url, init)
  }

  return async (url, init = {}) => {
    const response = await authorized(url, init)
    const challenge = extractWWWAuthenticateParams(response)
    const lacksScope = response.status === 403 && challenge.error === 'insufficient_scope'
    if (response.status === 401 || lacksScope) {
      await response.body?.cancel()
      if (!login) {
        const message = `It refused the Authorization header (HTTP ${response.status}). Correct it, or remove it to sign in.`
        throw new Trouble(message, { isUnsent: true })
      }
      login.challenge = challenge
      const what = lacksScope ? 'It asks you to sign in again, for more rights.' : 'It asks you to sign in.'
      const wayOut = `In a terminal: loom mcp login ${pasteable(name, 'NAME')}`
      throw new Trouble(`${what} ${wayOut}`, { state: 'needs_login', isUnsent: true })
    }
    if (!new Headers(init.headers).has('mcp-session-id') || !(await isSessionOver(response))) return response
    await response.body?.cancel()
    throw new Trouble('It has ended the session.', { state: 'idle', isUnsent: true })
  }
}

/** The protocol asks for 404, but many servers, the reference one among them, answer 400. */
async function isSessionOver(response: Response): Promise<boolean> {
  if (response.status !== 400) return response.status === 404
  return /session|not initiali[sz]ed/i.test(await response.clone().text())
}

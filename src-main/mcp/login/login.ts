import type { Keys } from '../../config/keys'
import { underLock } from '../../locks/under-lock'
import { within, withTimeLimit } from '../../time-limit'
import { bounded } from '../bounded'
import type { Launch } from '../entry'
import type { Callback } from './callback'
import { type Grant, StoredGrant } from './grant'
import type { Challenge } from './oauth'

const REQUEST_MS = 30_000
/** A refresh token is often good for one use, so a renewal that is cut off loses the sign-in. */
const RENEWAL_GRACE_MS = 2000

export type RemoteLaunch = Exclude<Launch, { type: 'stdio' }>

export interface LoginParts {
  home: string
  keys: Keys
  fetch: typeof fetch
  closing: AbortSignal
}

/** Where its settings bring their own credentials, a server has no sign-in. */
export function canSignIn(launch: Launch | { type: 'broken' }): launch is RemoteLaunch {
  return 'url' in launch && !Object.keys(launch.headers).some((name) => /^authorization$/i.test(name))
}

/** The user's sign-in at one address. */
export class Login {
  challenge: Challenge = {}
  readonly #parts: LoginParts
  readonly #url: string
  readonly #stored: StoredGrant
  #lastUsed: string | undefined
  #renewing: Promise<string | undefined> | undefined
  #callback: Callback | undefined

  constructor(parts: LoginParts, url: string) {
    this.#parts = parts
    this.#url = url
    this.#stored = new StoredGrant(parts.keys, url)
  }

  exists(): Promise<boolean> {
    return this.#stored.exists()
  }

  /** Whether a sign-in, in any Loom, has brought a token that has not been tried. */
  async isNew(): Promise<boolean> {
    const grant = await this.#stored.read()
    return grant !== undefined && grant.access_token !== this.#lastUsed
  }

  async token(): Promise<string | undefined> {
    const grant = await this.#stored.read()
    this.#lastUsed = grant?.access_token
    const isOld = grant?.refresh_token && Date.now() >= (grant.renew_at ?? Infinity)
    return isOld ? this.renew(grant.access_token) : grant?.access_token
  }

  /** Another token than this one, or none where only the user can get it. */
  renew(spent: string | undefined): Promise<string | undefined> {
    this.#renewing ??= this.#alone(async () => {
      const grant = await this.#stored.read()
      if (!grant || grant.access_token !== spent) return (this.#lastUsed = grant?.access_token)
      const { refresh } = await import('./oauth')
      const renewed = await refresh(grant, this.#fetch)
      await (renewed ? this.#stored.write(renewed) : this.#stored.remove())
      return (this.#lastUsed = renewed?.access_token)
    }).finally(() => (this.#renewing = undefined))
    return this.#renewing
  }

  /** Gives the page for the user. `onEnd` learns how it went before the browser does. */
  async begin(oauth: RemoteLaunch['oauth'], onEnd: (problem?: string) => void): Promise<string> {
    const [{ authorize }, { listenForCallback }] = await Promise.all([
      import('./oauth'),
      import('./callback'),
    ])
    this.#callback?.close()
    const callback = await listenForCallback(oauth.callback_port)
    // Two requests may have come at once.
    this.#callback?.close()
    this.#callback = callback
    try {
      this.#parts.closing.throwIfAborted()
      const granted = (await this.#stored.read())?.scope
      const request = { url: this.#url, oauth, granted, challenge: this.challenge, callback }
      const { page, finish } = await authorize(request, this.#fetch)
      const save = (grant: Grant): Promise<void> => this.#alone(() => this.#stored.write(grant))
      callback.expect((answer) => finish(answer).then(save), onEnd)
      return page
    } catch (error) {
      callback.close()
      throw error
    }
  }

  async forget(): Promise<void> {
    this.#callback?.close()
    await this.#alone(() => this.#stored.remove())
  }

  async close(): Promise<void> {
    this.#callback?.close()
    await within(RENEWAL_GRACE_MS, Promise.allSettled([this.#renewing]))
  }

  /** Without the server's own headers, and not ended by Stop. */
  readonly #fetch = async (url: string | URL, init?: RequestInit): Promise<Response> =>
    bounded(
      await this.#parts.fetch(url, {
        ...init,
        signal: withTimeLimit(new AbortController().signal, REQUEST_MS),
      }),
    )

  #alone<Result>(work: () => Promise<Result>): Promise<Result> {
    const { home, closing } = this.#parts
    return underLock({ home, kind: 'sign-in', subject: this.#url }, work, { signal: closing })
  }
}

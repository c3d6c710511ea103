import type { SecureContext } from 'node:tls'
import { Agent, Dispatcher, fetch as undiciFetch, Pool, ProxyAgent } from 'undici'
import { lookupAmong } from './lookup'
import { neverConnected } from './never-connected'
import { DIRECT } from './proxies'

// A local model can be silent for many minutes while it reads a long prompt.
const NO_TIMEOUTS = { headersTimeout: 0, bodyTimeout: 0 }

/** undici's types and Node's copy of them describe the same fetch, but differ by version. */
const send = undiciFetch as unknown as (
  url: string | URL,
  init: Omit<RequestInit, 'dispatcher'> & { dispatcher: Dispatcher },
) => Promise<Response>

function createAgent(route: string, url: URL, secureContext: SecureContext | undefined): Dispatcher {
  const tls = { secureContext }
  // An Agent retires a pool with its last connection, and the old pool's connections then retire each new one.
  if (route === DIRECT) return new Pool(url.origin, { connect: tls })
  // Proxies commonly allow a tunnel to port 443 alone, so plain HTTP is forwarded instead.
  return new ProxyAgent({ uri: route, proxyTunnel: false, requestTls: tls, proxyTls: tls })
}

/** Asks for an agent at each hop, since a redirect may need another route. */
function dispatchBy(agentFor: (url: URL) => Promise<Dispatcher>): Dispatcher {
  return new Dispatcher().compose(() => (request, handler) => {
    agentFor(new URL(`${String(request.origin)}${request.path}`))
      .then((agent) => agent.dispatch({ ...request, ...NO_TIMEOUTS }, handler))
      .catch((error: Error) => handler.onResponseError?.(UNSTARTED, error))
    return true
  })
}

const UNSTARTED: Dispatcher.DispatchController = {
  aborted: false,
  paused: false,
  reason: null,
  abort: () => undefined,
  pause: () => undefined,
  resume: () => undefined,
}

/** Sends each request by its route, and owns the connections. */
export class Router {
  readonly #routesFor: (url: URL) => Promise<string[]>
  readonly #trust: () => Promise<SecureContext | undefined>
  readonly #agents = new Map<string, Dispatcher>()
  readonly #singleUse = new Set<Dispatcher>()
  #closed = false

  constructor(routesFor: (url: URL) => Promise<string[]>, trust: () => Promise<SecureContext | undefined>) {
    this.#routesFor = routesFor
    this.#trust = trust
  }

  async fetch(input: string | URL | Request, init: RequestInit = {}): Promise<Response> {
    if (input instanceof Request) {
      const { url, method, headers, body, signal, redirect } = input
      return this.fetch(url, {
        method,
        headers,
        signal,
        redirect,
        body: body && (await input.arrayBuffer()),
        ...init,
      })
    }
    return this.#send(input, init)
  }

  fetchAt(addresses: readonly string[], url: URL, init: RequestInit = {}): Promise<Response> {
    return this.#send(url, { ...init, redirect: 'manual' }, addresses)
  }

  async close(): Promise<void> {
    this.#closed = true
    await Promise.all([...this.#agents.values(), ...this.#singleUse].map((agent) => agent.destroy()))
  }

  async #send(input: string | URL, init: RequestInit, addresses?: readonly string[]): Promise<Response> {
    for (let choice = 0; ; choice++) {
      let routes: string[] = []
      let agent: Dispatcher | undefined
      const route = (): string => routes[choice] ?? routes.at(-1) ?? DIRECT
      const dispatcher = dispatchBy(async (url) => {
        routes = await this.#routesFor(url)
        return (agent = await this.#agentFor(route(), url, addresses))
      })
      try {
        return await send(input, { ...init, dispatcher })
      } catch (error) {
        if (init.signal?.aborted) throw error
        if (neverConnected(error) && choice + 1 < routes.length) continue
        if (route() === DIRECT) throw error
        throw new TypeError(`through the proxy ${route().replace(/\/\/.*@/, '//')}`, { cause: error })
      } finally {
        if (agent) this.#release(agent)
      }
    }
  }

  /** Closing waits for the body that is still arriving. */
  #release(agent: Dispatcher): void {
    if (this.#singleUse.has(agent)) agent.close(() => this.#singleUse.delete(agent))
  }

  async #agentFor(route: string, url: URL, addresses?: readonly string[]): Promise<Dispatcher> {
    const secure = url.protocol === 'https:' || route.startsWith('https:')
    const trust = secure ? await this.#trust() : undefined
    if (this.#closed) throw new Error('Loom is closing')
    if (route !== DIRECT && !URL.canParse(route)) throw new Error('that is not a valid address for a proxy')
    if (route === DIRECT && addresses) {
      // A shared agent might reuse a connection to another address of the same name.
      const pinned = new Agent({ connect: { secureContext: trust, lookup: lookupAmong(addresses) } })
      this.#singleUse.add(pinned)
      return pinned
    }
    const key = route === DIRECT ? url.origin : `${secure} ${route}`
    const agent = this.#agents.get(key) ?? createAgent(route, url, trust)
    this.#agents.set(key, agent)
    return agent
  }
}

import type { SecureContext } from 'node:tls'
import { untilAborted } from '../until-aborted'
import type { Direct } from './direct'
import type { PlainFetch } from './plain'
import { DIRECT, routeByEnvironment, routesFromPac } from './proxies'
import type { Router } from './router'

export interface NetworkOptions {
  /** The system's answer for a URL, such as "PROXY host:8080; DIRECT". The proxy variables come first. */
  resolveProxy?: (url: string) => Promise<string>
  env?: NodeJS.ProcessEnv
}

export interface Network {
  fetch: typeof fetch
  /** By the same routes, and far cheaper where that is no proxy. Each step makes such a request. */
  plainFetch: PlainFetch
  /** One request, whose redirect is not followed. Unless a proxy carries it, it connects only to these addresses. */
  fetchAt(addresses: readonly string[], url: URL, init?: RequestInit): Promise<Response>
  /** Ends every connection, open requests included. */
  close(): Promise<void>
}

/** A fetch that follows the user's proxies and certificates, and waits for a slow server for as long as it takes. */
export function createFetch({ resolveProxy, env = process.env }: NetworkOptions = {}): Network {
  let trusted: Promise<SecureContext | undefined> | undefined
  let router: Promise<Router> | undefined
  let direct: Promise<Direct> | undefined

  /** Reading the system's certificates takes a moment, which a local model over plain HTTP need not wait for. */
  const trust = (): Promise<SecureContext | undefined> =>
    (trusted ??= import('./certificates').then(({ trustedCertificates }) => trustedCertificates(env)))
  async function routesFor(url: URL): Promise<string[]> {
    const route = routeByEnvironment(url, env)
    return route ? [route] : routesFromPac((await resolveProxy?.(url.href)) ?? '')
  }
  const loadRouter = (): Promise<Router> =>
    (router ??= import('./router').then(({ Router }) => new Router(routesFor, trust)))

  return {
    fetch: async (input, init) => (await loadRouter()).fetch(input, init),
    async plainFetch(address, init) {
      const url = new URL(address)
      // The system can take seconds to find its proxy, and Stop does not wait for that.
      const routes = await (init.signal ? untilAborted(routesFor(url), init.signal) : routesFor(url))
      if (routes.some((route) => route !== DIRECT)) return (await loadRouter()).fetch(url, init)
      direct ??= import('./direct').then(({ Direct }) => new Direct(trust))
      return (await direct).send(url, init)
    },
    fetchAt: async (addresses, url, init) => (await loadRouter()).fetchAt(addresses, url, init),
    async close() {
      await Promise.all([router, direct].map(async (each) => (await each)?.close()))
    },
  }
}

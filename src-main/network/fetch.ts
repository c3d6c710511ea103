import type { Router, RouterOptions } from './router'

export interface Network {
  fetch: typeof fetch
  /** One request, whose redirect is not followed. Unless a proxy carries it, it connects only to these addresses. */
  fetchAt(addresses: readonly string[], url: URL, init?: RequestInit): Promise<Response>
  /** Ends every connection, open requests included. */
  close(): Promise<void>
}

/** A fetch that follows the user's proxies and certificates, and waits for a slow server for as long as it takes. */
export function createFetch(options: RouterOptions = {}): Network {
  let router: Promise<Router> | undefined
  const load = (): Promise<Router> =>
    (router ??= import('./router').then(({ Router }) => new Router(options)))
  return {
    fetch: async (input, init) => (await load()).fetch(input, init),
    fetchAt: async (addresses, url, init) => (await load()).fetchAt(addresses, url, init),
    async close() {
      await (await router)?.close()
    },
  }
}

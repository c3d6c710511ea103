import type { Router, RouterOptions } from './router'

export interface Network {
  fetch: typeof fetch
  /** Ends every connection, open requests included. */
  close(): Promise<void>
}

/** A fetch that follows the user's proxies and certificates, and waits for a slow server for as long as it takes. */
export function createFetch(options: RouterOptions = {}): Network {
  let router: Promise<Router> | undefined
  return {
    async fetch(input, init) {
      router ??= import('./router').then(({ Router }) => new Router(options))
      return (await router).fetch(input, init)
    },
    async close() {
      await (await router)?.close()
    },
  }
}

import { type Route, splitRoute } from '@shared/operation'

export interface HttpRequest {
  method: string
  url: string
  body?: string
}

/** Spreads an input over a route: its `:name` segments, then the query of a GET or else a JSON body. */
export function toRequest(route: Route, input: object): HttpRequest {
  const { method, path: pattern } = splitRoute(route)
  const fields = new Map<string, unknown>(Object.entries(input).filter(([, value]) => value !== undefined))
  const path = pattern.replace(/:(\w+)/g, (_, name: string) => {
    const value = String(fields.get(name))
    fields.delete(name)
    return encodeURIComponent(value)
  })
  if (method !== 'GET') return { method, url: path, body: JSON.stringify(Object.fromEntries(fields)) }
  const query = new URLSearchParams([...fields].map(([name, value]) => [name, String(value)])).toString()
  return { method, url: query ? `${path}?${query}` : path }
}

import type { z } from 'zod'
import { parseJson } from '../../../parse-json'
import { refusal } from '../../refusal'
import type { ToolContext } from '../../tool'
import { addressOf } from '../address'
import { NetworkTime, readWhole, USER_AGENT } from '../exchange'

export interface Link {
  url: string
  title: string
  snippet: string
}

export interface Found {
  links: Link[]
  /** What may be missing from them. */
  note?: string
}

/** No links means that the engine said it has none. Any doubt about that is thrown. */
export type Engine = (query: string, context: ToolContext) => Promise<Found>

export interface Reply {
  status: number
  headers: Headers
  text: string
}

export const OTHER_ENGINE =
  'Use web_fetch if you know an address. The user can choose another engine with web.search in config.yaml.'

/** The engine's own address, or the one that stands in for it. A bare host takes the engine's path. */
export function endpointOf(own: string, { web }: ToolContext): URL {
  const url = new URL(web.search_url ?? own)
  if (url.pathname === '/') url.pathname = new URL(own).pathname
  return url
}

/** No redirect is followed: a query can ask for one to any host, and a key would go along. */
export function ask(
  endpoint: URL,
  parameters: Record<string, string>,
  headers: Record<string, string>,
  { network, signal }: ToolContext,
): Promise<Reply> {
  const { url, login } = addressOf(endpoint)
  for (const [name, value] of Object.entries(parameters)) url.searchParams.set(name, value)
  return new NetworkTime(signal).spend(url, async (signal) => {
    const response = await network.fetch(url, {
      signal,
      redirect: 'manual',
      headers: { 'user-agent': USER_AGENT, ...(login && { authorization: login }), ...headers },
    })
    return {
      status: response.status,
      headers: response.headers,
      text: (await readWhole(response, url)).toString(),
    }
  })
}

export function rateLimited(engine: string, { status, headers }: Reply): Error {
  const seconds = /^\d+$/.exec(headers.get('retry-after') ?? '')?.[0]
  return refusal(
    `${engine} is rate-limiting or challenging this computer (HTTP ${status}), so the search did not run. ` +
      `Wait ${seconds ? `${seconds} s` : 'a minute'} before the next one. ${OTHER_ENGINE}`,
  )
}

export function requireSuccess(engine: string, reply: Reply): void {
  const { status } = reply
  if (status === 200) return
  if ([202, 403, 418, 429].includes(status)) throw rateLimited(engine, reply)
  const advice =
    status >= 300 && status < 400
      ? 'A search follows no redirect. Leave out any !bang. If web.search_url is set, it must be the final address.'
      : `Try again later. ${OTHER_ENGINE}`
  throw refusal(`${engine} answered HTTP ${status}, so the search did not run. ${advice}`)
}

export function unrecognised(engine: string): Error {
  return refusal(
    `${engine} answered in a form that Loom does not recognise, so the search failed. ${OTHER_ENGINE}`,
  )
}

/** Undefined where the reply is not such JSON. */
export function jsonIn<Shape>({ text }: Reply, schema: z.ZodType<Shape>): Shape | undefined {
  return schema.safeParse(parseJson(text)).data
}

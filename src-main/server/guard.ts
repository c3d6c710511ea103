import { createHash, timingSafeEqual } from 'node:crypto'
import type { MiddlewareHandler } from 'hono'
import { isOwnHost, type Listening } from './hosts'
import { refuse } from './refusals'

/** Keeps web pages out, also those whose name has been pointed at this machine. */
export function sameOriginOnly(listening: Listening): MiddlewareHandler {
  return async (context, next) => {
    const host = context.req.header('Host') ?? ''
    const origin = context.req.header('Origin')
    if (!isOwnHost(host, listening))
      return refuse(403, 'Loom answers only at 127.0.0.1, localhost, or the address that --host names.')
    if (origin !== undefined && origin !== `http://${host}`)
      return refuse(403, 'Loom answers no web page but its own. A program must send no Origin header.')
    return next()
  }
}

export function requireToken(token: string): MiddlewareHandler {
  const digest = (text: string): Buffer => createHash('sha256').update(text).digest()
  const expected = digest(token)
  return async (context, next) => {
    const [, given = ''] = /^Bearer +(.+)$/i.exec(context.req.header('Authorization') ?? '') ?? []
    if (timingSafeEqual(digest(given), expected)) return next()
    const message = 'The token is missing or wrong. Use the one that "loom serve" printed.'
    return refuse(401, message, { 'WWW-Authenticate': 'Bearer' })
  }
}

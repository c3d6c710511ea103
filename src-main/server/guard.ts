import { createHash, timingSafeEqual } from 'node:crypto'
import type { Context, MiddlewareHandler } from 'hono'
import type { ContentfulStatusCode } from 'hono/utils/http-status'
import { LoomError } from '../errors'

/** Any port, since an SSH tunnel may give the server another. */
const LOOPBACK_HOST = /^(127\.0\.0\.1|localhost|\[::1\])(:\d+)?$/i

export function refuse(context: Context, status: ContentfulStatusCode, message: string): Response {
  return context.json({ error: new LoomError('invalid_input', message).info }, status)
}

/** Keeps web pages out, also those whose name has been pointed at this machine. */
export const sameOriginOnly: MiddlewareHandler = async (context, next) => {
  const host = context.req.header('Host') ?? ''
  const origin = context.req.header('Origin')
  if (!LOOPBACK_HOST.test(host) || (origin !== undefined && origin !== `http://${host}`)) {
    return refuse(context, 403, 'Loom answers only its own page, at 127.0.0.1 or localhost.')
  }
  return next()
}

export function requireToken(token: string): MiddlewareHandler {
  const digest = (text: string): Buffer => createHash('sha256').update(text).digest()
  const expected = digest(token)
  return async (context, next) => {
    const [, given = ''] = /^Bearer +(.+)$/i.exec(context.req.header('Authorization') ?? '') ?? []
    if (timingSafeEqual(digest(given), expected)) return next()
    context.header('WWW-Authenticate', 'Bearer')
    return refuse(context, 401, 'The token is missing or wrong. Use the one that "loom serve" printed.')
  }
}

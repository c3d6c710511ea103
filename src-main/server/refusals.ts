import { STATUS_CODES } from 'node:http'
import type { Duplex } from 'node:stream'
import { ERROR_TRAITS, LoomError, messageOf, systemCode, toLoomError } from '../errors'

export const MAX_HEADER_KB = 16

/** An answer may hold file contents, so no browser keeps it or takes it for a page. */
export const JSON_HEADERS = {
  'Content-Type': 'application/json',
  'Cache-Control': 'no-store',
  'X-Content-Type-Options': 'nosniff',
}

export function failure(error: unknown): Response {
  const { info } = toLoomError(error)
  return Response.json({ error: info }, { status: ERROR_TRAITS[info.code].httpStatus, headers: JSON_HEADERS })
}

export function refusalText(message: string): string {
  return JSON.stringify({ error: new LoomError('invalid_input', message).info })
}

/** For a request that never reaches the engine. */
export function refuse(status: number, message: string, headers: Record<string, string> = {}): Response {
  return new Response(refusalText(message), { status, headers: { ...JSON_HEADERS, ...headers } })
}

/** For what Node's parser gives up on. Node itself would answer with no body. */
export function refuseOnSocket(error: Error, socket: Duplex): void {
  if (!socket.writable) return void socket.destroy()
  const [status, message] = reasonFor(error)
  const body = refusalText(message)
  const headers = { ...JSON_HEADERS, 'Content-Length': Buffer.byteLength(body), Connection: 'close' }
  const lines = Object.entries(headers).map(([name, value]) => `${name}: ${value}`)
  socket.end([`HTTP/1.1 ${status} ${STATUS_CODES[status]}`, ...lines, '', body].join('\r\n'), () =>
    socket.destroy(),
  )
}

function reasonFor(error: Error): [status: number, message: string] {
  switch (systemCode(error)) {
    case 'HPE_HEADER_OVERFLOW':
      return [431, `The address and the headers may have ${MAX_HEADER_KB} KB together.`]
    case 'ERR_HTTP_REQUEST_TIMEOUT':
      return [408, 'The request did not arrive in time. Send it again.']
    default:
      return [400, `This is not a valid HTTP request (${messageOf(error)}).`]
  }
}

import type { HonoRequest } from 'hono'
import { z } from 'zod'
import { LoomError, messageOf } from '../errors'
import { parseInput } from '../parse-input'
import { decodeText } from '../workspace/text'

type Fields = Record<string, unknown>

export const MAX_BODY_MB = 80

/** A DELETE takes a body too, but many clients cannot send one. */
export function takesQuery(method: string): boolean {
  return ['GET', 'HEAD', 'DELETE'].includes(method)
}

/** An operation's input, from the path, the query and the body. Only a GET refuses a query that it does not know. */
export async function inputOf(request: HonoRequest, input: z.ZodObject): Promise<Fields> {
  const { method } = request
  if (method === 'GET' || method === 'HEAD') return { ...request.query(), ...request.param() }
  const query = knownQuery(request, input)
  const names = Object.keys(query).join(', ')
  // Passing over `?dry_run=true` would turn a preview into a real undo.
  if (names && !takesQuery(method))
    throw new LoomError('invalid_input', `A ${method} takes no query. Send ${names} in a JSON body.`)
  return { ...query, ...(await readBody(Buffer.from(await request.arrayBuffer()))), ...request.param() }
}

/** The part of the query that names a field. Clients and proxies add their own, as against caching. */
export function knownQuery(request: HonoRequest, { shape }: z.ZodObject): Fields {
  const isField = (name: string): boolean => Object.hasOwn(shape, name) && request.param(name) === undefined
  return Object.fromEntries(Object.entries(request.query()).filter(([name]) => isField(name)))
}

/** `curl --data-binary @file` sends a file as it was saved, perhaps in UTF-16. */
async function readBody(bytes: Buffer): Promise<Fields> {
  try {
    const decoded = await decodeText(bytes)
    if (!decoded) throw new Error('It is not text.')
    const { text } = decoded
    return parseInput(z.record(z.string(), z.unknown()), text.trim() === '' ? {} : JSON.parse(text))
  } catch (cause) {
    throw new LoomError('invalid_input', `The body must be a JSON object: ${messageOf(cause)}`, { cause })
  }
}

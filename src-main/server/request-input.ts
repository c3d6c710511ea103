import type { HonoRequest } from 'hono'
import { z } from 'zod'
import { LoomError, messageOf, parseInput } from '../errors'
import { decodeText } from '../workspace/text'

type Fields = Record<string, unknown>

export const MAX_BODY_MB = 80

/** A DELETE takes a body too, but many clients cannot send one. */
export function takesQuery(method: string): boolean {
  return ['GET', 'HEAD', 'DELETE'].includes(method)
}

/** An operation's input, from the path, the query and the body. */
export async function inputOf(request: HonoRequest): Promise<Fields> {
  const query = queryOf(request)
  const body = request.raw.body ? await readBody(Buffer.from(await request.arrayBuffer())) : {}
  return { ...query, ...body, ...request.param() }
}

function queryOf({ url, method }: HonoRequest): Fields {
  const { pathname, search, searchParams } = new URL(url)
  try {
    decodeURIComponent(pathname + search)
  } catch (cause) {
    const message = 'The address is not percent-encoded UTF-8. A "%" itself is written "%25".'
    throw new LoomError('invalid_input', message, { cause })
  }
  const names = [...searchParams.keys()]
  // Passing over `?dry_run=true` would turn a preview into a real undo.
  if (names.length > 0 && !takesQuery(method))
    throw new LoomError(
      'invalid_input',
      `A ${method} takes no query. Send ${names.join(', ')} in a JSON body.`,
    )
  const repeated = names.find((name, index) => names.indexOf(name) < index)
  if (repeated !== undefined) throw new LoomError('invalid_input', `${repeated}: Give it only once.`)
  return Object.fromEntries(searchParams)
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

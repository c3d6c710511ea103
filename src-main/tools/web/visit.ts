import { isUtf8 } from 'node:buffer'
import { STATUS_CODES } from 'node:http'
import { resolveDestination } from '../../network/addresses'
import type { Destination } from '../../policy/request'
import { cutLine, flatten } from '../../workspace/lines'
import { refusal } from '../refusal'
import type { ToolContext } from '../tool'
import { type Address, addressAfter, destinationOf, webUrl } from './address'
import type { Content } from './content'
import { NetworkTime, readStart, readWhole, USER_AGENT } from './exchange'

const MAX_REDIRECTS = 10
const REDIRECTS = [301, 302, 303, 307, 308]
const ERROR_BYTES = 256 * 1024
const ERROR_CHARACTERS = 600
const ACCEPT = 'text/html, application/xhtml+xml, text/markdown, */*;q=0.8'

export interface Visit {
  /** Where it ended. */
  url: string
  /** Every server on the way, as it was judged. */
  destinations: Destination[]
  content: Content
}

interface Answer {
  status: number
  headers: Headers
  bytes: Buffer
}

export async function requireReach(destination: Destination, context: ToolContext): Promise<void> {
  const reason = await context.reach(destination)
  if (reason !== undefined) throw refusal(`${destination.url} was not fetched. ${reason}`)
}

/** Follows redirects one by one, as each server has to be judged before it is connected to. */
export async function visit(start: Address, context: ToolContext): Promise<Visit> {
  const time = new NetworkTime(context.signal)
  const destinations: Destination[] = []
  let address = start
  while (destinations.length <= MAX_REDIRECTS) {
    const { url } = address
    const { host, port } = destinationOf(url)
    const resolved = await time.spend(url, () => resolveDestination(host, port))
    const destination = { ...resolved.destination, url: url.href }
    await requireReach(destination, context)
    destinations.push(destination)

    const answer = await time.spend(url, (signal) => request(address, resolved.addresses, signal, context))
    const outcome = await interpret(answer, url, context)
    if (!(outcome instanceof URL)) return { url: url.href, destinations, content: outcome }
    address = addressAfter(address, outcome)
  }
  throw refusal(
    `${start.url.href} redirects more than ${MAX_REDIRECTS} times, last to ${address.url.href}. ` +
      'It may need cookies or a login. Try another source.',
  )
}

async function request(
  { url, login }: Address,
  addresses: string[],
  signal: AbortSignal,
  { network }: ToolContext,
): Promise<Answer> {
  const response = await network.fetchAt(addresses, url, {
    signal,
    headers: { 'user-agent': USER_AGENT, accept: ACCEPT, ...(login && { authorization: login }) },
  })
  const { status, headers } = response
  if (REDIRECTS.includes(status)) return { status, headers, bytes: Buffer.alloc(0) }
  return {
    status,
    headers,
    bytes: await (response.ok ? readWhole(response, url) : readStart(response, ERROR_BYTES)),
  }
}

/** The content, or where to go on to. */
async function interpret(answer: Answer, url: URL, context: ToolContext): Promise<Content | URL> {
  const { status, headers, bytes } = answer
  const location = headers.get('location')
  if (REDIRECTS.includes(status) && location) return redirectTarget(location, url)

  const content = await context.offload(
    'web',
    'readContent',
    bytes,
    headers.get('content-type') ?? '',
    url.href,
  )
  if (status >= 300) throw refusal(describeStatus(answer, url, content))
  return content.kind === 'text' && content.refresh ? new URL(content.refresh) : content
}

function redirectTarget(location: string, from: URL): URL {
  // Headers arrive as Latin-1, and servers put raw UTF-8 in this one.
  const bytes = Buffer.from(location, 'latin1')
  const target = webUrl(isUtf8(bytes) ? bytes.toString() : location, from.href)
  if (target) return target
  throw refusal(`${from.href} redirects to ${cutLine(location, 200)}, which is not an http or https address.`)
}

function describeStatus({ status, headers }: Answer, url: URL, content: Content): string {
  const wait = headers.get('retry-after')
  const said = content.kind === 'text' && cutLine(flatten(content.text), ERROR_CHARACTERS)
  return [
    `${url.href} answered HTTP ${`${status} ${STATUS_CODES[status] ?? ''}`.trim()}.`,
    (status === 401 || status === 403) && 'It needs a login, or turns programs away. Try another source.',
    (status === 404 || status === 410) && 'Check the address, or look for the page with web_search.',
    (status === 429 || status >= 500) && `Try again later${wait ? ` (Retry-After: ${wait})` : ''}.`,
    said && `The server says: ${said}`,
  ]
    .filter(Boolean)
    .join(' ')
}

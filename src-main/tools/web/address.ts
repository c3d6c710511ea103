import { unescape } from 'node:querystring'
import { literalDestination } from '../../network/addresses'
import type { Destination } from '../../policy/request'

/** A web address, with its login kept apart so that it is never shown or passed on by accident. */
export interface Address {
  url: URL
  /** An Authorization header. */
  login?: string
}

const HAS_SCHEME = /^[a-z][a-z\d+.-]*:(?!\d+([/?#]|$))/i

export function webUrl(text: string, base?: string): URL | undefined {
  const url = URL.canParse(text, base) ? new URL(text, base) : undefined
  return url && /^https?:$/.test(url.protocol) ? url : undefined
}

export function addressOf(whole: URL): Address {
  const url = new URL(whole)
  url.username = url.password = url.hash = ''
  if (!whole.username && !whole.password) return { url }
  const pair = `${unescape(whole.username)}:${unescape(whole.password)}`
  return { url, login: `Basic ${Buffer.from(pair).toString('base64')}` }
}

/** As typed in a browser: without a scheme, it is https, or http for a server on this computer or its network. */
export function parseAddress(typed: string): Address | undefined {
  const text = typed.trim()
  if (/^(\.|\/(?!\/)|\\|~)/.test(text)) return undefined
  const plain = HAS_SCHEME.test(text) ? undefined : webUrl(`http://${text}`)
  const url = plain ? (destinationOf(plain).privateAddress ? plain : webUrl(`https://${text}`)) : webUrl(text)
  return url && addressOf(url)
}

/** Where a redirect leads. The login goes along only to the same server. */
export function addressAfter(from: Address, to: URL): Address {
  const next = addressOf(to)
  const same = to.origin === from.url.origin || to.origin === `https://${from.url.host}`
  return { url: next.url, login: next.login ?? (same ? from.login : undefined) }
}

export function destinationOf(url: URL): Destination {
  const port = Number(url.port || (url.protocol === 'https:' ? 443 : 80))
  return { ...literalDestination(url.hostname, port), url: url.href }
}

import type { Destination } from './request'
import { matchesWildcards, type ParsedRule } from './rule-syntax'

export const HOST_TOOLS = ['web_fetch', 'network']

const PORTS: Record<string, string> = { http: '80', https: '443' }

interface HostPattern {
  scheme: string | undefined
  host: string
  port: string | undefined
  /** With the query. Undefined where any will do. */
  path: string | undefined
}

/** `host`, `*.host`, `host:port`, `domain:host`, or a URL. Each piece is matched apart, so no `*` spans two. */
function parseHostPattern(pattern: string): HostPattern {
  const [, scheme, authority = '', path] =
    /^(?:domain:(?!\d+$))?(?:([a-z*]+):\/\/)?([^/?]*)(.+)?$/is.exec(pattern.trim()) ?? []
  // In `https://example.com*`, the wildcard is for the path.
  const bare = authority.replace(/(?<=[\w\]])\*$/, '')
  const [, host = bare, port] = /^(\[.*\]|[^:]*):(\d+|\*)$/.exec(bare) ?? []
  return {
    scheme: scheme?.toLowerCase(),
    host: canonical(host),
    port,
    path: path === undefined || /^\/\*+$/.test(path) ? undefined : path,
  }
}

function canonical(host: string): string {
  const url = `http://${host.includes(':') && !host.startsWith('[') ? `[${host}]` : host}`
  return (
    URL.canParse(url) && !host.includes('@')
      ? new URL(url).hostname.replaceAll('%2A', '*')
      : host.toLowerCase()
  ).replace(/\.$/, '')
}

export function allowsHost(
  { pattern }: ParsedRule,
  { host, port, url, privateAddress }: Destination,
): boolean {
  if (pattern === undefined) return privateAddress === undefined
  const wanted = parseHostPattern(pattern)
  const name = canonical(host)
  const isBelow = wanted.host === '*' || (wanted.host.startsWith('*.') && name.endsWith(wanted.host.slice(1)))
  if (wanted.host !== name && (privateAddress !== undefined || !isBelow)) return false
  const wantedPort = wanted.port ?? PORTS[wanted.scheme ?? ''] ?? '*'
  if (wantedPort !== '*' && wantedPort !== String(port)) return false
  if (url === undefined) return wanted.path === undefined
  const { protocol, pathname, search } = new URL(url)
  return (
    matchesWildcards(`${wanted.scheme ?? '*'}:`, protocol) &&
    matchesWildcards(wanted.path ?? '*', pathname + search)
  )
}

/** For a deny or ask rule, which holds whatever the scheme and the letter case. */
export function catchesHost(
  { pattern = '' }: ParsedRule,
  { host, port, url, privateAddress = host }: Destination,
): boolean {
  const wanted = parseHostPattern(pattern)
  const hosts = [wanted.host, ...(/^[^/]*\w\*$/.test(pattern) ? [`${wanted.host}*`] : [])]
  if (!hosts.some((each) => [host, privateAddress].some((name) => matchesWildcards(each, canonical(name)))))
    return false
  if (!matchesWildcards(wanted.port ?? '*', String(port))) return false
  // Of a command's connection only the host is known.
  if (wanted.path === undefined || url === undefined) return true
  const { pathname, search } = new URL(url)
  return [pathname, pathname + search].some((path) => matchesWildcards(plain(wanted.path ?? ''), plain(path)))
}

function plain(path: string): string {
  return path
    .replace(/%([0-7][\da-f])/gi, (_, code: string) => String.fromCharCode(parseInt(code, 16)))
    .replace(/\/+/g, '/')
    .toLowerCase()
}

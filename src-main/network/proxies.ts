import { BlockList, isIP } from 'node:net'

export const DIRECT = 'direct'

const PAC_SCHEMES: Record<string, string> = {
  PROXY: 'http',
  HTTP: 'http',
  HTTPS: 'https',
  SOCKS: 'socks5',
  SOCKS5: 'socks5',
}

const hostOf = (url: URL): string => url.hostname.replace(/^\[|\]$|\.$/g, '')

function inSubnet(host: string, subnet: string): boolean {
  const [network = '', bits] = subnet.split('/')
  const version = isIP(network)
  const prefix = Number(bits ?? (version === 6 ? 128 : 32))
  if (
    !version ||
    isIP(host) !== version ||
    !Number.isInteger(prefix) ||
    prefix < 0 ||
    prefix > (version === 6 ? 128 : 32)
  )
    return false
  const family = version === 6 ? 'ipv6' : 'ipv4'
  const list = new BlockList()
  list.addSubnet(network, prefix, family)
  return list.check(host, family)
}

function isLoopback(host: string): boolean {
  if (host === '127.0.0.1') return true
  const subnets = ['127.0.0.0/8', '0.0.0.0', '::1', '::ffff:127.0.0.0/104']
  return /(^|\.)localhost$/.test(host) || subnets.some((subnet) => inSubnet(host, subnet))
}

function isExempt(url: URL, rule: string): boolean {
  const host = hostOf(url)
  if (rule === '*' || inSubnet(host, rule)) return true
  const [, name, port] = /^\*?\.?\[?(.+?)\]?(?::(\d+))?$/.exec(rule.toLowerCase()) ?? []
  if (port && port !== (url.port || (url.protocol === 'https:' ? '443' : '80'))) return false
  return name !== undefined && (host === name || host.endsWith(`.${name}`))
}

/** A proxy's address or DIRECT, where loopback or the proxy variables decide it. */
export function routeByEnvironment(url: URL, env: NodeJS.ProcessEnv): string | undefined {
  const read = (name: string): string | undefined =>
    env[name]?.trim() || env[name.toUpperCase()]?.trim() || undefined
  if (isLoopback(hostOf(url))) return DIRECT
  if (
    read('no_proxy')
      ?.split(/[\s,]+/)
      .some((rule) => isExempt(url, rule))
  )
    return DIRECT
  const proxy =
    (url.protocol === 'https:' ? read('https_proxy') : undefined) ?? read('http_proxy') ?? read('all_proxy')
  return proxy && (proxy.includes('://') ? proxy.replace(/^socks5h:/, 'socks5:') : `http://${proxy}`)
}

/** The routes, in order, of an answer such as "PROXY host:8080; DIRECT". */
export function routesFromPac(answer: string): string[] {
  const routes = answer.split(';').flatMap((entry) => {
    const [kind = '', address] = entry.trim().split(/\s+/)
    const scheme = PAC_SCHEMES[kind.toUpperCase()]
    if (scheme && address) return [`${scheme}://${address}`]
    return kind.toUpperCase() === 'DIRECT' ? [DIRECT] : []
  })
  if (routes.length > 0) return routes
  if (answer.trim() === '') return [DIRECT]
  throw new Error(
    `The system's proxy "${answer}" is of a kind that Loom cannot use. Name another in HTTPS_PROXY`,
  )
}

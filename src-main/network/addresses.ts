import { lookup } from 'node:dns/promises'
import { isIP } from 'node:net'
import ipaddr from 'ipaddr.js'
import type { Destination } from '../policy/request'

const LOOPBACK = ['127.0.0.1', '::1']
// As text, since the first parse compiles patterns that most runs never need.
const GLOBAL_UNICAST = '2000::/3'
const NAT64 = '64:ff9b::/96'

const bare = (host: string): string => host.toLowerCase().replace(/^\[|\]$|\.$/g, '')

/** The IPv4 address that packets for this one end up at. */
function carriedIpv4(address: ipaddr.IPv6): ipaddr.IPv4 | undefined {
  const bytes = address.toByteArray()
  if (address.range() === '6to4') return new ipaddr.IPv4(bytes.slice(2, 6))
  if (address.isIPv4MappedAddress() || address.match(ipaddr.IPv6.parseCIDR(NAT64)))
    return new ipaddr.IPv4(bytes.slice(12))
  return undefined
}

/** True for all that is not a public unicast address, and so also for text that is no address. */
export function isPrivateAddress(ip: string): boolean {
  if (!isIP(bare(ip)) || !ipaddr.isValid(bare(ip))) return true
  const address = ipaddr.parse(bare(ip))
  if (address instanceof ipaddr.IPv4) return address.range() !== 'unicast'
  const carried = carriedIpv4(address)
  if (carried) return carried.range() !== 'unicast'
  return !address.match(ipaddr.IPv6.parseCIDR(GLOBAL_UNICAST)) || address.range() !== 'unicast'
}

/** As in a URL, which also turns spellings such as 0x7f.1 into the address that they mean. */
function canonicalHost(host: string): string {
  const written = isIP(host) === 6 ? `[${host}]` : host
  return /[/\\?#@]/.test(host) || !URL.canParse(`http://${written}`)
    ? host.toLowerCase()
    : new URL(`http://${written}`).hostname.replace(/(?<=.)\.$/, '')
}

/** The addresses of a host that needs no lookup. */
function fixedAddresses(host: string): string[] | undefined {
  if (isIP(bare(host))) return [bare(host)]
  return /(^|\.)localhost$/.test(bare(host)) ? [...LOOPBACK] : undefined
}

function destinationAt(host: string, port: number, addresses: string[]): Destination {
  const privateAddress = addresses.find(isPrivateAddress)
  return { host, port, ...(privateAddress && { privateAddress }) }
}

/** What the name alone tells. It asks no name server, which would learn the name before the user has agreed. */
export function literalDestination(host: string, port: number): Destination {
  const name = canonicalHost(host)
  return destinationAt(name, port, fixedAddresses(name) ?? [])
}

/** One private address among a name's makes it private. `addresses` is empty where the name does not resolve here. */
export async function resolveDestination(
  host: string,
  port: number,
): Promise<{ destination: Destination; addresses: string[] }> {
  const name = canonicalHost(host)
  const addresses =
    fixedAddresses(name) ??
    (await lookup(name, { all: true }).then(
      (found) => found.map(({ address }) => address),
      // A proxy may still know the name. Without one, the caller reports that it does not resolve.
      () => [],
    ))
  return { destination: destinationAt(name, port, addresses), addresses }
}

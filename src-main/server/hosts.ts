import { isIP, isIPv6 } from 'node:net'
import { hostname } from 'node:os'

export const DEFAULT_HOST = '127.0.0.1'

export interface Listening {
  /** As the user gave it, which may be a name. */
  host: string
  /** What that came to. */
  address: string
}

/** The addresses that stand for all of a machine's, each with one of those. */
const EVERY_ADDRESS: Record<string, string | undefined> = { '0.0.0.0': '127.0.0.1', '::': '::1' }

/**
 * Whether a `Host` header names this server. Any port will do, since a tunnel may give it another. On every address,
 * so will any IP address: unlike a name, a page's address cannot be pointed at another machine.
 */
export function isOwnHost(header: string, { host, address }: Listening): boolean {
  const [, bracketed, plain] = /^(?:\[([^\]]+)\]|([^:]+))(?::\d+)?$/.exec(header.toLowerCase()) ?? []
  const name = bracketed ?? plain ?? ''
  if (['127.0.0.1', 'localhost', '::1', host.toLowerCase(), address].includes(name)) return true
  const machine = hostname().toLowerCase()
  return address in EVERY_ADDRESS && (isIP(name) !== 0 || name === machine || name === `${machine}.local`)
}

export function urlOf({ address }: Listening, port: number): string {
  const reachable = EVERY_ADDRESS[address] ?? address
  return `http://${isIPv6(reachable) ? `[${reachable}]` : reachable}:${port}`
}

/** Undefined where only this computer can connect. */
export function exposureWarning({ address }: Listening): string | undefined {
  if (/^(::ffff:)?127\.|^::1$/.test(address)) return undefined
  return (
    `Loom listens on ${address in EVERY_ADDRESS ? 'every address' : address}, so other computers can reach it. ` +
    'Nothing is encrypted, and whoever sees the token can run commands as you. ' +
    'Outside a network that you trust, leave out --host and use an SSH tunnel.'
  )
}

import { causesOf, systemCode } from '../errors'

const NEVER_CONNECTED = /^(ECONNREFUSED|ENOTFOUND|EAI_AGAIN|E(HOST|NET)UNREACH|(UND_ERR_)?CONNECT_TIMEOUT)$/

/** Whether a fetch failed before any of its request was sent. */
export function neverConnected(error: unknown): boolean {
  return causesOf(error).some((cause) => NEVER_CONNECTED.test(systemCode(cause) ?? ''))
}

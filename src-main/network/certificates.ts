import { readFile } from 'node:fs/promises'
import tls from 'node:tls'
import { messageOf } from '../errors'

// Node has offered the system's certificates since 22.15.
const runtime: typeof tls & { getCACertificates?: (type: 'default' | 'system') => string[] } = tls

async function readExtra(path: string | undefined): Promise<string[]> {
  if (!path) return []
  try {
    return [await readFile(path, 'utf8')]
  } catch (error) {
    // As in Node itself, a stale variable does not break the connections that never needed it.
    process.emitWarning(`NODE_EXTRA_CA_CERTS is ignored: ${messageOf(error)}`)
    return []
  }
}

/** Trusts the runtime's certificates, the system's, and NODE_EXTRA_CA_CERTS. Undefined if that is just the default. */
export async function trustedCertificates(env: NodeJS.ProcessEnv): Promise<tls.SecureContext | undefined> {
  const added = [
    ...(runtime.getCACertificates?.('system') ?? []),
    ...(await readExtra(env.NODE_EXTRA_CA_CERTS)),
  ]
  if (added.length === 0) return undefined
  const usual = runtime.getCACertificates?.('default') ?? tls.rootCertificates
  return tls.createSecureContext({ ca: [...new Set([...usual, ...added])] })
}

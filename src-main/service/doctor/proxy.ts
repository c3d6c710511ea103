import { once } from 'node:events'
import { readFile } from 'node:fs/promises'
import { connect } from 'node:net'
import type { Diagnosis } from '@shared/doctor'
import { messageOf, systemCode } from '../../errors'
import { DIRECT, routeByEnvironment } from '../../network/proxies'
import { ok, together, warning } from './diagnosis'

const LIMIT_MS = 3000
const PORTS: Record<string, number> = { 'http:': 80, 'https:': 443, 'socks5:': 1080, 'socks:': 1080 }
const FIX = 'Correct or unset HTTPS_PROXY, HTTP_PROXY and ALL_PROXY. Servers on this computer need no proxy.'

/** Connects to each proxy that the variables name, and sends nothing through it. */
export async function checkProxy(env: NodeJS.ProcessEnv): Promise<Diagnosis> {
  const routes = new Set(
    ['https', 'http'].map((scheme) => routeByEnvironment(new URL(`${scheme}://any.invalid`), env) ?? DIRECT),
  )
  routes.delete(DIRECT)
  const proxies = await Promise.all([...routes].map(tryProxy))
  return together([
    ...(proxies.length > 0 ? proxies : [ok('No proxy variable applies')]),
    ...(env.NODE_EXTRA_CA_CERTS ? [await tryCertificates(env.NODE_EXTRA_CA_CERTS)] : []),
  ])
}

/** The address may hold a password, so only its host is shown. */
async function tryProxy(route: string): Promise<Diagnosis> {
  const url = URL.canParse(route) ? new URL(route) : undefined
  const usualPort = url && PORTS[url.protocol]
  if (!url?.hostname || !usualPort) return warning(`A proxy variable holds no usable address. ${FIX}`)
  const socket = connect(Number(url.port) || usualPort, url.hostname.replace(/^\[|\]$/g, ''))
  try {
    await once(socket, 'connect', { signal: AbortSignal.timeout(LIMIT_MS) })
    return ok(`The proxy ${url.host} takes connections`)
  } catch (error) {
    const code = systemCode(error)
    return warning(
      `Cannot reach the proxy ${url.host} (${code === 'ABORT_ERR' ? 'no answer' : code}). ${FIX}`,
    )
  } finally {
    socket.destroy()
  }
}

async function tryCertificates(path: string): Promise<Diagnosis> {
  const fix = 'Set it to a PEM file, or unset it.'
  try {
    return (await readFile(path, 'utf8')).includes('CERTIFICATE-----')
      ? ok(`The certificates in ${path} are trusted`)
      : warning(`NODE_EXTRA_CA_CERTS names ${path}, which holds no certificate. ${fix}`)
  } catch (error) {
    return warning(`NODE_EXTRA_CA_CERTS cannot be read (${messageOf(error)}). ${fix}`)
  }
}

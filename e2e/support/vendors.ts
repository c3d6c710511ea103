import { once } from 'node:events'
import { writeFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { createServer as createSecureServer } from 'node:https'
import type { AddressInfo } from 'node:net'
import { join } from 'node:path'
import type { Duplex } from 'node:stream'
import { generate } from 'selfsigned'
import { VENDORS } from '@shared/vendors'

export interface Account {
  key: string
  /** An id alone, or the whole entry of the list. */
  models: (string | object)[]
  /** In place of the list. */
  answer?: 'silence' | { status: number; body: string }
}

export interface Vendors {
  /** Leads Loom to the stand-in, and clears every vendor's key. */
  env: Record<string, string>
  /** By host. */
  accounts: Record<string, Account>
  /** The host and the key of each request. */
  seen: string[]
  close(): void
}

/** A proxy on loopback that answers for every vendor's host itself, and connects to nothing. */
export async function startVendors(folder: string, accounts: Vendors['accounts']): Promise<Vendors> {
  const altNames = Object.values(VENDORS).map(({ url }) => ({ type: 2 as const, value: new URL(url).host }))
  const { cert, private: key } = await generate([{ name: 'commonName', value: 'vendors.test' }], {
    keyType: 'ec',
    algorithm: 'sha256',
    extensions: [{ name: 'subjectAltName', altNames }],
  })
  const seen: string[] = []
  const vendor = createSecureServer({ cert, key }, ({ headers, url }, response) => {
    const given = String(headers['x-api-key'] ?? headers.authorization?.replace('Bearer ', ''))
    seen.push(`${headers.host} ${given}`)
    const { key: wanted, models = [], answer } = accounts[headers.host ?? ''] ?? {}
    const isOpenToAll = headers.host === 'openrouter.ai' && url?.endsWith('/models')
    if (answer === 'silence') return
    if (answer) response.writeHead(answer.status).end(answer.body)
    else if (given !== wanted && !isOpenToAll) {
      const message = `Incorrect API key provided: ${given.slice(0, 12)}***`
      response.writeHead(401).end(JSON.stringify({ error: { message } }))
    } else response.end(JSON.stringify({ data: models.map((id) => (typeof id === 'string' ? { id } : id)) }))
  })
  const tunnels: Duplex[] = []
  const proxy = createServer((_, response) => response.writeHead(502).end()).on('connect', (_, socket) => {
    tunnels.push(socket)
    socket.write('HTTP/1.1 200 OK\r\n\r\n')
    vendor.emit('connection', socket)
  })
  await once(proxy.listen(0, '127.0.0.1'), 'listening')
  const certificate = join(folder, 'vendors.pem')
  writeFileSync(certificate, cert)
  const cleared = ['no_proxy', 'NO_PROXY', 'OPENAI_BASE_URL', 'OPENAI_API_BASE', 'ANTHROPIC_BASE_URL']
  const keyVariables = Object.values(VENDORS).map(({ keyVariable }) => keyVariable)
  return {
    env: {
      ...Object.fromEntries([...cleared, ...keyVariables].map((name) => [name, ''])),
      https_proxy: `http://127.0.0.1:${(proxy.address() as AddressInfo).port}`,
      NODE_EXTRA_CA_CERTS: certificate,
    },
    accounts,
    seen,
    close() {
      proxy.close()
      for (const socket of tunnels) socket.destroy()
    },
  }
}

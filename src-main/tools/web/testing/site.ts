import { once } from 'node:events'
import { createServer, type IncomingMessage, type RequestListener, type Server } from 'node:http'
import type { AddressInfo } from 'node:net'
import { onTestFinished } from 'vitest'
import { createFetch } from '../../../network/fetch'
import type { Destination } from '../../../policy/request'
import { tempFolder } from '../../../testing/temp'
import { runTool, testContext } from '../../testing/run-tool'
import type { ToolContext } from '../../tool'
import { webFetchTool } from '../web-fetch'

export const reply =
  (body: string | Uint8Array, type = 'text/html', status = 200, headers = {}): RequestListener =>
  (_request, response) =>
    response.writeHead(status, { ...(type && { 'content-type': type }), ...headers }).end(body)

export const redirect = (location: string) => reply('', '', 302, { location })

/** A loopback server. Named as a proxy, it stands in for the internet, with whole URLs as its routes. */
export async function site(routes: Record<string, RequestListener>, server: Server = createServer()) {
  const requests: IncomingMessage[] = []
  server.on('request', (request, response) => {
    requests.push(request)
    const route = routes[request.url!.split('?')[0]!] ?? reply('No such page', 'text/plain', 404)
    route(request, response)
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => server.close().closeAllConnections())
  const { port } = server.address() as AddressInfo
  return { server, port, url: `http://127.0.0.1:${port}`, requests }
}

/** It sees no proxy variables but those in `env`. */
export function webBench(overrides: Partial<ToolContext> = {}, env: NodeJS.ProcessEnv = {}) {
  const network = createFetch({ env })
  onTestFinished(() => network.close())
  const reached: Destination[] = []
  const reach: ToolContext['reach'] = async (destination) => {
    reached.push(destination)
    return overrides.reach?.(destination)
  }
  const context = testContext(tempFolder(), { ...overrides, network, reach })
  const fetch = (url: string, offset?: number | string, pages?: string) =>
    runTool(webFetchTool, { url, offset: offset && Number(offset), pages }, context)
  return { context, reached, fetch }
}

import { spawn } from 'node:child_process'
import { randomUUID } from 'node:crypto'
import { once } from 'node:events'
import { createServer, type Server } from 'node:http'
import type { AddressInfo } from 'node:net'
import { createInterface } from 'node:readline'
import { getRequestListener } from '@hono/node-server'
import { expect, onTestFinished } from 'vitest'
import { everythingServer } from './servers'

export interface Site {
  origin: string
  requests: Request[]
  close(): Promise<void>
}

/** Serves on loopback until the test ends. */
export async function startSite(answer: (request: Request) => Response | Promise<Response>): Promise<Site> {
  const requests: Request[] = []
  const listener = getRequestListener((request) => (requests.push(request), answer(request)), {
    overrideGlobalObjects: false,
  })
  const server: Server = createServer((request, response) => void listener(request, response))
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const close = (): Promise<void> =>
    new Promise((resolve) => server.close(() => resolve()).closeAllConnections())
  onTestFinished(close)
  return { origin: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, requests, close }
}

/** A server of the older generation, with sessions. A call is answered with its `text`, or else by `onCall`. */
export function sessionServer(onCall?: (name: string) => Response | undefined) {
  const sessions = new Set<string>()
  const calls: string[] = []
  async function answer(request: Request): Promise<Response> {
    const session = request.headers.get('mcp-session-id')
    if (request.method === 'DELETE')
      return new Response(null, { status: sessions.delete(session ?? '') ? 200 : 404 })
    if (request.method !== 'POST') return new Response(null, { status: 405 })
    const { id, method, params } = await request.json()
    const result = (result: object, headers = {}) =>
      Response.json({ jsonrpc: '2.0', id, result }, { headers })
    if (method === 'initialize') {
      const fresh = randomUUID()
      sessions.add(fresh)
      const about = { capabilities: { tools: {} }, serverInfo: { name: 'sessions', version: '1' } }
      return result({ ...about, protocolVersion: params.protocolVersion }, { 'mcp-session-id': fresh })
    }
    if (!sessions.has(session ?? '')) return new Response(null, { status: session ? 404 : 400 })
    if (id === undefined) return new Response(null, { status: 202 })
    if (method === 'tools/list') return result({ tools: [{ name: 'echo', inputSchema: { type: 'object' } }] })
    if (method !== 'tools/call') return result({})
    calls.push(params.name)
    return onCall?.(params.name) ?? result({ content: [{ type: 'text', text: params.arguments.text }] })
  }
  return { answer, sessions, calls }
}

export async function startEverything(transport: 'streamableHttp' | 'sse') {
  const { command, args } = everythingServer(transport)
  const preload = new URL('on-loopback.mjs', import.meta.url).href
  const child = spawn(command, ['--import', preload, ...args], {
    env: { PORT: '0' },
    stdio: ['ignore', 'pipe', 'ignore'],
  })
  const kill = (): void => void child.kill('SIGKILL')
  onTestFinished(kill)
  for await (const line of createInterface({ input: child.stdout })) {
    if (!line.startsWith('{')) continue
    const { address, port } = JSON.parse(line)
    expect(address).toBe('127.0.0.1')
    child.stdout.resume()
    return { url: `http://127.0.0.1:${port}/${transport === 'sse' ? 'sse' : 'mcp'}`, kill }
  }
  throw new Error('The reference server did not start')
}

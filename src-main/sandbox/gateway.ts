import type { Server as HttpServer } from 'node:http'
import type { LookupFunction, Socket } from 'node:net'
import { messageOf } from '../errors'
import { literalDestination, resolveDestination } from '../network/addresses'
import { lookupAmong } from '../network/lookup'
import { routeByEnvironment } from '../network/proxies'
import type { Destination } from '../policy/request'
import { cutLine } from '../workspace/lines'
import { Listener } from './listener'

const MAX_NOTES = 5

export interface GatewayOptions {
  /** Resolves to the reason where the command may not go there. */
  reach(destination: Destination): Promise<string | undefined>
  /** Whether another command of the session serves this port of the loopback. */
  isOwnPort(port: number): boolean
  /** With the user's own proxy variables. */
  env: NodeJS.ProcessEnv
  /** Where other programs could connect too. */
  token?: string
  onNote(note: string): void
}

/** One command's only way to the network: a proxy that puts each host to `reach`. */
export class Gateway {
  readonly listener = new Listener((socket) => this.serve(socket))
  private readonly options: GatewayOptions
  /** The addresses that were judged, by host and port. No other is dialled. */
  private readonly judged = new Map<string, string[]>()
  private readonly noted = new Set<string>()
  private readonly waiting = new Set<{ name: string }>()
  private proxy: Promise<HttpServer> | undefined
  private waitingSince = 0
  private waited = 0
  private closed = false

  constructor(options: GatewayOptions) {
    this.options = options
  }

  waitedMs(): number {
    return this.waited + (this.waiting.size > 0 ? performance.now() - this.waitingSince : 0)
  }

  close(): void {
    for (const { name } of this.waiting) this.note(name, 'The command ended before the user had answered.')
    this.closed = true
    this.listener.close()
  }

  private serve(socket: Socket): void {
    this.proxy ??= this.createProxy()
    this.proxy.then(
      (proxy) => socket.destroyed || (proxy.emit('connection', socket) && socket.resume()),
      (error: unknown) => {
        this.note('the network', messageOf(error))
        socket.destroy()
      },
    )
  }

  /** At the first connection, since most commands make none and the module is slow to load. */
  private async createProxy(): Promise<HttpServer> {
    const [{ createHttpProxyServer }, { resolveParentProxy }] = await Promise.all([
      import('@anthropic-ai/sandbox-runtime/dist/sandbox/http-proxy.js'),
      import('@anthropic-ai/sandbox-runtime/dist/sandbox/parent-proxy.js'),
    ])
    const { env, token } = this.options
    const read = (name: string): string => env[name]?.trim() || env[name.toUpperCase()]?.trim() || ''
    const http = read('http_proxy') || read('all_proxy')
    return createHttpProxyServer({
      proxyAuthToken: token,
      parentProxy: resolveParentProxy({
        http,
        https: read('https_proxy') || http,
        noProxy: read('no_proxy'),
      }),
      lookupFor: (port) => this.lookupAt(port),
      filter: async (port, host) => {
        const refusal = await this.judge(host, port).catch(messageOf)
        if (refusal !== undefined) this.note(nameOf(literalDestination(host, port)), refusal)
        return refusal === undefined
      },
    })
  }

  private async judge(host: string, port: number): Promise<string | undefined> {
    const named = literalDestination(host, port)
    const name = nameOf(named)
    if (!/^([\w.-]{1,253}|\[[\da-f:.]+\])$/.test(named.host)) return 'That is not the name of a host.'
    if (['localhost', '127.0.0.1'].includes(named.host) && this.options.isOwnPort(port)) {
      this.judged.set(name, ['127.0.0.1'])
      return undefined
    }
    if (routeByEnvironment(new URL(`https://${name}`), this.options.env)?.startsWith('socks'))
      return "The sandbox cannot use the user's SOCKS proxy. The command needs unsandboxed: true."

    // The name comes first, because a lookup would carry whatever it spells to a name server.
    const refusal = await this.ask(named)
    if (refusal !== undefined) return refusal
    const { destination, addresses } = await resolveDestination(host, port)
    const second =
      destination.privateAddress === named.privateAddress ? undefined : await this.ask(destination)
    if (second === undefined) this.judged.set(name, addresses)
    return second
  }

  private async ask(destination: Destination): Promise<string | undefined> {
    if (this.closed) return 'The command has ended.'
    const question = { name: nameOf(destination) }
    if (this.waiting.size === 0) this.waitingSince = performance.now()
    this.waiting.add(question)
    try {
      return await this.options.reach(destination)
    } finally {
      if (this.waiting.size === 1) this.waited = this.waitedMs()
      this.waiting.delete(question)
    }
  }

  private lookupAt(port: number): LookupFunction {
    return (host, options, answer) =>
      lookupAmong(this.judged.get(nameOf(literalDestination(host, port))) ?? [])(host, options, answer)
  }

  private note(name: string, reason: string): void {
    if (this.closed || this.noted.has(name) || this.noted.size > MAX_NOTES) return
    this.noted.add(name)
    this.options.onNote(
      this.noted.size > MAX_NOTES
        ? '[The sandbox refused more hosts.]'
        : `[The sandbox refused ${cutLine(name, 100)}. ${cutLine(reason, 300)}]`,
    )
  }
}

function nameOf({ host, port }: Destination): string {
  return `${host}:${port}`
}

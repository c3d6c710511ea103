import { once } from 'node:events'
import { createServer, type Server, type ServerResponse } from 'node:http'
import type { Duplex } from 'node:stream'
import { getRequestListener, RequestError } from '@hono/node-server'
import { z } from 'zod'
import { LoomError, messageOf, systemCode } from '../errors'
import type { Service } from '../service/service'
import { DEFAULT_HOST, exposureWarning, urlOf } from './hosts'
import { failure, JSON_HEADERS, MAX_HEADER_KB, refusalText, refuse, refuseOnSocket } from './refusals'
import { Replay } from './replay'
import { createApp } from './routes'

export interface ServerOptions {
  /** The address or name to listen on. Loopback by default. */
  host?: string
  /** 0 picks a free one. */
  port: number
  token: string
  /** The built renderer. */
  interfaceFolder: string
}

export interface RunningServer {
  url: string
  /** Set where other computers can connect. */
  warning: string | undefined
  close(): Promise<void>
}

/** Serves the contract and the interface. */
export async function startServer(service: Service, options: ServerOptions): Promise<RunningServer> {
  const { host = DEFAULT_HOST, token, interfaceFolder } = options
  // A request with no Host gets Loom's own refusal, which has a body.
  const server = createServer({ maxHeaderSize: MAX_HEADER_KB * 1024, requireHostHeader: false })
  const { address, port } = await listen(server, host, options.port)
  const listening = { host, address }
  const replay = new Replay(service)
  const listener = getRequestListener(
    createApp({ service, replay, listening, token, interfaceFolder }).fetch,
    {
      overrideGlobalObjects: false,
      errorHandler: (error) =>
        error instanceof RequestError
          ? refuse(400, `The request cannot be read: ${error.message}.`)
          : failure(error),
    },
  )
  server.on('request', (request, response) => void listener(request, response))
  refuseInJson(server)
  return {
    url: urlOf(listening, port),
    warning: exposureWarning(listening),
    async close() {
      replay.close()
      const closed = once(server.close(), 'close')
      server.closeAllConnections()
      await closed
    },
  }
}

async function listen(
  server: Server,
  host: string,
  port: number,
): Promise<{ address: string; port: number }> {
  // To Node, an empty host means every address.
  if (host.trim() === '') throw new LoomError('invalid_input', '--host needs an address.')
  try {
    await once(server.listen(port, host), 'listening')
  } catch (cause) {
    const code = systemCode(cause)
    if (code !== 'EADDRINUSE' && code !== 'EACCES') {
      const message = `Cannot listen on ${host}: ${messageOf(cause)}. Give --host an address of this computer.`
      throw new LoomError('invalid_input', message, { cause })
    }
    const why = code === 'EADDRINUSE' ? 'it is in use' : messageOf(cause)
    const message = `Cannot listen on port ${port}: ${why}. Choose another with --port, or 0 for any.`
    throw new LoomError('busy', message, { cause })
  }
  return z.object({ address: z.string(), port: z.number() }).parse(server.address())
}

/** Takes over the refusals that Node would send by itself, with no body. */
function refuseInJson(server: Server): void {
  const answers = new WeakMap<Duplex, ServerResponse>()
  server.on('request', ({ socket }, response) => answers.set(socket, response))
  server.on('clientError', (error, socket) => {
    const answer = answers.get(socket)
    if (answer?.headersSent && !answer.writableFinished) socket.destroy()
    else refuseOnSocket(error, socket)
  })
  server.on('checkExpectation', (_, response: ServerResponse) =>
    response.writeHead(417, JSON_HEADERS).end(refusalText('Expect may only be "100-continue".')),
  )
}

import { once } from 'node:events'
import { createServer } from 'node:http'
import { getRequestListener, type HttpBindings } from '@hono/node-server'
import { RESPONSE_ALREADY_SENT } from '@hono/node-server/utils/response'
import { type Context, Hono } from 'hono'
import { bodyLimit } from 'hono/body-limit'
import { z } from 'zod'
import { contract, EVENTS_ROUTE } from '@shared/contract'
import { UPLOAD_TOO_LARGE } from '@shared/packages'
import { ERROR_TRAITS, LoomError, messageOf, parseInput, systemCode, toLoomError } from '../errors'
import { interfaceFile } from '../service/interface-files'
import type { Service } from '../service/service'
import { streamEvents } from './event-stream'
import { refuse, requireToken, sameOriginOnly } from './guard'
import { streamTaskEvents, TASK_EVENTS_ROUTE } from './task-events'

const MAX_BODY_BYTES = 80 * 1024 * 1024

export interface ServerOptions {
  /** 0 picks a free one. */
  port: number
  token: string
  /** The built renderer. */
  interfaceFolder: string
}

export interface RunningServer {
  url: string
  close(): Promise<void>
}

/** Serves the contract and the interface on loopback. */
export async function startServer(service: Service, options: ServerOptions): Promise<RunningServer> {
  const listener = getRequestListener(createApp(service, options).fetch, { overrideGlobalObjects: false })
  const server = createServer((request, response) => void listener(request, response))
  try {
    await once(server.listen(options.port, '127.0.0.1'), 'listening')
  } catch (error) {
    const why = systemCode(error) === 'EADDRINUSE' ? 'it is in use' : messageOf(error)
    const message = `Cannot listen on port ${options.port}: ${why}. Choose another with --port, or 0 for any.`
    throw new LoomError('busy', message, { cause: error })
  }
  const { port } = z.object({ port: z.number() }).parse(server.address())
  return {
    url: `http://127.0.0.1:${port}`,
    async close() {
      const closed = once(server.close(), 'close')
      server.closeAllConnections()
      await closed
    },
  }
}

function createApp(
  service: Service,
  { token, interfaceFolder }: ServerOptions,
): Hono<{ Bindings: HttpBindings }> {
  const app = new Hono<{ Bindings: HttpBindings }>()
  app.use(sameOriginOnly)
  app.get('/health', (context) => context.json({ status: 'ok' }))
  app.get('*', async (context, next) => (await interfaceFile(interfaceFolder, context.req.path)) ?? next())

  app.use(requireToken(token))
  app.on(['POST', 'PUT', 'PATCH', 'DELETE'], '*', ({ req: request }, next) => {
    // bodyLimit copies a request that has no Content-Length, and only a standard Request can be copied.
    const { url, method, headers, body } = request.raw
    const streamed = { method, headers, body, duplex: 'half' as const }
    request.raw = new Request(url, streamed)
    return next()
  })
  app.use(
    bodyLimit({
      maxSize: MAX_BODY_BYTES,
      onError: (context) =>
        refuse(
          context,
          413,
          context.req.path === '/package-reviews' ? UPLOAD_TOO_LARGE : 'A body may have 80 MB.',
        ),
    }),
  )
  app.get(EVENTS_ROUTE, (context) => {
    streamEvents(service, context.env.outgoing)
    return RESPONSE_ALREADY_SENT
  })
  app.get(TASK_EVENTS_ROUTE, async ({ req: request, env }) => {
    await streamTaskEvents(service, request.param('task_id'), request.header('Last-Event-ID'), env.outgoing)
    return RESPONSE_ALREADY_SENT
  })
  for (const [name, { route }] of Object.entries(contract)) {
    const [method = '', path = ''] = route.split(' ')
    app.on(method, path, async (context) =>
      Response.json(await service.dispatch(name, await inputOf(context))),
    )
  }

  app.notFound((context) => {
    const { info } = new LoomError(
      'not_found',
      `There is no route ${context.req.method} ${context.req.path}.`,
    )
    return context.json({ error: info }, 404)
  })
  app.onError((error, context) => {
    const { info } = toLoomError(error)
    return context.json({ error: info }, ERROR_TRAITS[info.code].httpStatus)
  })
  return app
}

async function inputOf({ req: request }: Context): Promise<Record<string, unknown>> {
  const fields = request.method === 'GET' ? request.query() : readBody(await request.text())
  return { ...fields, ...request.param() }
}

function readBody(text: string): Record<string, unknown> {
  try {
    return parseInput(z.record(z.string(), z.unknown()), text.trim() === '' ? {} : JSON.parse(text))
  } catch (error) {
    throw new LoomError('invalid_input', `The body must be a JSON object: ${messageOf(error)}`, {
      cause: error,
    })
  }
}

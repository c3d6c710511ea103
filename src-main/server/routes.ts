import type { HttpBindings } from '@hono/node-server'
import { RESPONSE_ALREADY_SENT } from '@hono/node-server/utils/response'
import { Hono, type HonoRequest } from 'hono'
import { bodyLimit } from 'hono/body-limit'
import { methodNotAllowed } from 'hono/method-not-allowed'
import type { z } from 'zod'
import { contract } from '@shared/contract'
import { type Operation, type Route, splitRoute } from '@shared/operation'
import { UPLOAD_TOO_LARGE } from '@shared/packages'
import { streams } from '@shared/streams'
import { LoomError } from '../errors'
import { parseInput } from '../parse-input'
import { interfaceFile } from '../service/interface-files'
import type { Service } from '../service/service'
import { requireToken, sameOriginOnly } from './guard'
import type { Listening } from './hosts'
import { streamLiveEvents } from './live-events'
import { failure, JSON_HEADERS, refuse } from './refusals'
import type { Replay } from './replay'
import { inputOf, knownQuery, MAX_BODY_MB } from './request-input'
import { serverOperations } from './server-operations'
import { streamTaskEvents } from './task-events'

type App = Hono<{ Bindings: HttpBindings }>

export interface Site {
  service: Service
  replay: Replay
  listening: Listening
  token: string
  interfaceFolder: string
}

/** In the order in which a request meets them. */
export function createApp(site: Site): App {
  const app: App = new Hono()
  app.use(sameOriginOnly(site.listening))
  answer(app, serverOperations['app.health'].route, async () => ({ status: 'ok' }))
  app.use(async ({ req: { method, path } }, next) => {
    const isRead = method === 'GET' || method === 'HEAD'
    const file = isRead && (await interfaceFile(site.interfaceFolder, path))
    return file ? new Response(file.data, { headers: file.headers }) : next()
  })

  app.use(requireToken(site.token))
  app.use(
    methodNotAllowed({
      app,
      onMethodNotAllowed: ({ req: { method, path } }, methods) =>
        refuse(405, `${path} takes ${methods.join(', ')}, and not ${method}.`, { Allow: methods.join(', ') }),
    }),
  )
  limitBodies(app)
  addStreams(app, site)
  answer(app, serverOperations['app.openapi'].route, async () =>
    (await import('./openapi/document')).openApi(),
  )
  const steer = serverOperations['sessions.steer']
  answer(app, steer.route, async (request) => {
    const { message, ...fields } = parseInput(steer.input, await inputOf(request, steer.input))
    return site.service.call('sessions.send', { ...fields, text: message })
  })
  for (const [name, { route, input }] of Object.entries(contract))
    answer(app, route, async (request) => site.service.dispatch(name, await inputOf(request, input)))

  app.notFound(({ req: { method, path } }) =>
    failure(new LoomError('not_found', `There is no route ${method} ${path}. GET /openapi.json lists them.`)),
  )
  return app.onError(failure)
}

function answer(app: App, route: Route, valueOf: (request: HonoRequest) => Promise<unknown>): void {
  const { method, path } = splitRoute(route)
  app.on(method, path, async (context) =>
    Response.json(await valueOf(context.req), { headers: JSON_HEADERS }),
  )
}

function limitBodies(app: App): void {
  app.use(({ req: request }, next) => {
    // bodyLimit copies a request that has no Content-Length, and only a standard Request can be copied.
    const { url, method, headers, body } = request.raw
    const streamed = { method, headers, body, duplex: 'half' as const }
    if (body) request.raw = new Request(url, streamed)
    return next()
  })
  app.use(
    bodyLimit({
      maxSize: MAX_BODY_MB * 1024 * 1024,
      onError: ({ req: { path } }) =>
        refuse(413, path === '/package-reviews' ? UPLOAD_TOO_LARGE : `A body may have ${MAX_BODY_MB} MB.`),
    }),
  )
}

function addStreams(app: App, { service, replay }: Site): void {
  function stream<In extends z.ZodObject & z.ZodType<{ until?: string }>>(
    { route, input }: Operation<In, unknown>,
    send: (input: z.output<In>, until: string[], response: HttpBindings['outgoing']) => Promise<void> | void,
  ): void {
    app.get(splitRoute(route).path, async ({ req: request, env }) => {
      const parsed = parseInput(input, { ...knownQuery(request, input), ...request.param() })
      await send(parsed, parsed.until?.split(',') ?? [], env.outgoing)
      return RESPONSE_ALREADY_SENT
    })
  }
  stream(streams['events.stream'], ({ attends }, until, response) => {
    if (attends === 'true') response.once('close', service.attend())
    streamLiveEvents(replay, { until }, response)
  })
  stream(streams['sessions.events'], async ({ session_id }, until, response) => {
    const { session } = await service.call('sessions.get', { session_id })
    streamLiveEvents(replay, { session, until }, response)
  })
  stream(streams['tasks.events'], ({ task_id }, until, response) =>
    streamTaskEvents(service, task_id, until, response),
  )
}

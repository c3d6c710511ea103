import type { z } from 'zod'
import { contract } from '@shared/contract'
import { ErrorBody } from '@shared/errors'
import { type Operation, splitRoute } from '@shared/operation'
import { streams } from '@shared/streams'
import { WebhookBody } from '@shared/webhooks'
import { VERSION } from '../../version'
import { EVENT_ID } from '../event-stream'
import { takesQuery } from '../request-input'
import { serverOperations } from '../server-operations'
import { convert, type JsonSchema } from './components'
import { ERRORS, RESUMING, STREAM, summaryOf, WEBHOOK, WEBHOOK_HEADERS } from './wording'

type Operations = Record<string, Operation<z.ZodType, z.ZodType>>

const OPERATIONS: Operations = { ...serverOperations, ...contract, ...streams }

/** The OpenAPI document, from the same tables as the routes. */
export function openApi(operations = OPERATIONS): object {
  const inputs = convert(
    mapValues(operations, ({ input }) => input),
    'input',
  )
  const outputs = convert(
    { ...mapValues(operations, ({ output }) => output), ErrorBody, WebhookBody },
    'output',
  )
  const paths: Record<string, Record<string, object>> = {}
  for (const [name, { route }] of Object.entries(operations)) {
    const { method, path } = splitRoute(route)
    const methods = (paths[path.replace(/:(\w+)/g, '{$1}')] ??= {})
    methods[method.toLowerCase()] = {
      operationId: name,
      summary: summaryOf(name),
      tags: [groupOf(name)],
      ...(name === 'app.health' && { security: [] }),
      ...requestOf(name, method, path, inputs.schemas[name] ?? {}),
      responses: responsesOf(name, method, outputs.schemas[name] ?? {}),
    }
  }
  return {
    openapi: '3.1.0',
    info: {
      title: 'Loom',
      version: VERSION,
      description:
        'What `loom serve` answers. An unknown field of a request is refused. An answer may gain fields.',
      license: { name: 'MIT', identifier: 'MIT' },
    },
    servers: [{ url: '/' }],
    security: [{ token: [] }],
    tags: [...new Set(Object.keys(operations).map(groupOf))].sort().map((name) => ({ name })),
    paths,
    webhooks: { task: { post: webhookOf(outputs.schemas.WebhookBody) } },
    components: {
      securitySchemes: {
        token: {
          type: 'http',
          scheme: 'bearer',
          description: '`LOOM_TOKEN`, or else what `loom serve` printed.',
        },
      },
      responses: Object.fromEntries(
        ERRORS.map(({ name, description }) => [
          name,
          { description, content: json(outputs.schemas.ErrorBody) },
        ]),
      ),
      schemas: { ...inputs.components, ...outputs.components },
    },
  }
}

function requestOf(name: string, method: string, path: string, input: JsonSchema): object {
  const { properties = {}, required = [] } = input
  const isInPath = (field: string): boolean => path.split('/').includes(`:${field}`)
  const isParameter = (field: string): boolean => isInPath(field) || takesQuery(method)
  const fields = Object.entries(properties)
  const parameters: object[] = fields
    .filter(([field]) => isParameter(field))
    .map(([field, schema]) => ({
      name: field,
      in: isInPath(field) ? 'path' : 'query',
      required: required.includes(field),
      schema,
    }))
  if (name in streams) {
    const schema = { type: 'string', pattern: EVENT_ID.source }
    parameters.push({ name: 'Last-Event-ID', in: 'header', description: RESUMING, schema })
  }

  const inBody = fields.filter(([field]) => !isParameter(field))
  if (inBody.length === 0) return { parameters }
  const needed = required.filter((field) => !isParameter(field))
  const body = { ...input, properties: Object.fromEntries(inBody), required: needed }
  return { parameters, requestBody: { required: needed.length > 0, content: json(body) } }
}

function responsesOf(name: string, method: string, output: JsonSchema): object {
  const errors = ERRORS.filter(({ status }) => {
    if (name === 'app.health') return status === '403'
    return status !== '413' || method !== 'GET'
  })
  return {
    200:
      name in streams
        ? { description: STREAM, content: { 'text/event-stream': { schema: output } } }
        : { description: 'Done.', content: json(output) },
    ...Object.fromEntries(
      errors.map(({ status, name }) => [status, { $ref: `#/components/responses/${name}` }]),
    ),
  }
}

function webhookOf(body: JsonSchema | undefined): object {
  return {
    operationId: 'webhooks.receive',
    summary: WEBHOOK,
    tags: ['webhooks'],
    security: [],
    parameters: Object.entries(WEBHOOK_HEADERS).map(([name, description]) => ({
      name,
      in: 'header',
      required: true,
      description,
      schema: { type: 'string' },
    })),
    requestBody: { required: true, content: json(body) },
    responses: {
      '2XX': { description: 'It has arrived.' },
      410: { description: 'Loom gives this webhook up.' },
      default: { description: 'Loom tries again later.' },
    },
  }
}

function groupOf(name: string): string {
  return name.replace(/\..*/, '')
}

function json(schema: JsonSchema | undefined): object {
  return { 'application/json': { schema } }
}

function mapValues(
  operations: Operations,
  pick: (operation: Operations[string]) => z.ZodType,
): Record<string, z.ZodType> {
  return Object.fromEntries(Object.entries(operations).map(([name, operation]) => [name, pick(operation)]))
}

import { json } from 'node:stream/consumers'
import { Ajv2020 } from 'ajv/dist/2020'
import { expect, onTestFinished, test, vi } from 'vitest'
import { z } from 'zod'
import { contract } from '@shared/contract'
import { operation } from '@shared/operation'
import { Task } from '@shared/tasks'
import { startSite } from '../../../e2e/support/site'
import { call } from '../../service/testing/fixture'
import { submitPlan } from '../../service/testing/task-script'
import { PATIENCE } from '../../service/testing/waiting'
import { serve } from '../testing/serve'
import { openApi } from './document'

interface Described {
  operationId: string
  parameters: { name: string; in: string; required?: boolean; schema: { type?: string } }[]
}
interface Document {
  paths: Record<string, Record<string, Described>>
}

function operationsIn({ paths }: Document) {
  return Object.entries(paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, described]) => ({ path, method, ...described })),
  )
}

/** Stricter than the document, which lets an answer gain fields: here each must be described. */
function checkerOf(text: string) {
  const document = JSON.parse(text)
  // The two halves of an event would refuse each other's fields.
  const { LoomEvent, SessionEvent } = document.components.schemas
  const [envelope] = LoomEvent.allOf
  for (const { properties } of SessionEvent.oneOf) Object.assign(properties, envelope.properties)
  envelope.additionalProperties = true
  const closed = JSON.parse(JSON.stringify(document), (_, value) =>
    value?.type === 'object' && value.properties ? { additionalProperties: false, ...value } : value,
  )
  const ajv = new Ajv2020({
    strict: false,
    validateFormats: false,
    inlineRefs: false,
    code: { optimize: false },
  })
  ajv.addSchema(closed, 'loom')
  return (value: unknown, ...place: string[]): void => {
    const pointer = [...place, 'schema']
      .map((name) => encodeURIComponent(name.replaceAll('/', '~1')))
      .join('/')
    ajv.validate(`loom#/${pointer}`, value)
    expect(ajv.errors ?? [], `${place.join(' ')}: ${JSON.stringify(value)}`).toEqual([])
  }
}

test('a new operation is described with no further work', () => {
  const input = z.object({ id: z.string(), text: z.string(), pinned: z.boolean().default(false) })
  expect(openApi({ 'task_notes.add': operation('POST /tasks/:id/notes', input, Task) })).toMatchObject({
    paths: {
      '/tasks/{id}/notes': {
        post: {
          operationId: 'task_notes.add',
          summary: 'Task notes: add',
          parameters: [{ name: 'id', in: 'path', required: true }],
          requestBody: {
            content: { 'application/json': { schema: { required: ['text'], additionalProperties: false } } },
          },
          responses: {
            200: { content: { 'application/json': { schema: { $ref: '#/components/schemas/Task' } } } },
          },
        },
      },
    },
  })
})

test('a number is a double, since a generated client would round a time or a seq to a float', () => {
  expect(openApi({ 'tasks.get': operation('GET /task', z.object({}), Task) })).toMatchObject({
    components: { schemas: { Task: { properties: { created_at: { type: 'number', format: 'double' } } } } },
  })
})

test('each operation has a route of its own, and parameters that an address can carry', () => {
  const described = operationsIn(openApi() as Document)
  expect(described.map(({ operationId }) => operationId)).toEqual(
    expect.arrayContaining(Object.keys(contract)),
  )
  for (const { path, parameters } of described) {
    const inPath = parameters
      .filter((each) => each.in === 'path' && each.required)
      .map(({ name }) => `{${name}}`)
    expect(inPath.sort(), path).toEqual((path.match(/\{\w+\}/g) ?? []).sort())
    for (const { name, schema } of parameters)
      expect(schema.type ?? 'string', `${path} ${name}`).toMatch(/^(string|integer)$/)
  }
})

test('real requests, answers, events and webhooks are as the document says', async () => {
  const { request, workspace, read, sent } = await serve({
    planner: [submitPlan({ id: 'a' })],
    a: [{ calls: [call.write('a.txt', 'a')] }],
    conversation: [
      { calls: [{ name: 'ask_user', arguments: { question: 'Which?', options: ['This', 'That'] } }] },
      { calls: [call.write('b.txt', 'b')] },
    ],
  })
  const documentText = await (await request('GET', '/openapi.json')).text()
  const described = operationsIn(JSON.parse(documentText))
  const check = checkerOf(documentText)
  const webhooks: unknown[] = []
  const receiver = await startSite((posted, response) => {
    void json(posted).then((body) => webhooks.push(body) && response.end())
  })
  onTestFinished(() => receiver.close())

  /** Calls an operation as a generated client would, from the document alone. A stream gives its events. */
  async function send(id: string, input: Record<string, unknown> = {}, status = 200) {
    const { path, method, parameters } =
      described.find(({ operationId }) => operationId === id) ?? expect.fail(id)
    const address = path.replace(/\{(\w+)\}/g, (_, name) => encodeURIComponent(String(input[name])))
    const placeOf = (field: string) => parameters.find(({ name }) => name === field)?.in ?? 'body'
    const fieldsIn = (place: string) => Object.entries(input).filter(([field]) => placeOf(field) === place)
    const query = new URLSearchParams(fieldsIn('query').map(([name, value]) => [name, String(value)]))
    const body = fieldsIn('body').length > 0 ? Object.fromEntries(fieldsIn('body')) : undefined
    if (body) check(body, 'paths', path, method, 'requestBody', 'content', 'application/json')

    const response = await request(method.toUpperCase(), `${address}?${query.toString()}`, body)
    const [type, text] = [String(response.headers.get('Content-Type')), await response.text()]
    expect(response.status, `${id}: ${text}`).toBe(status)
    const place = response.ok
      ? ['paths', path, method, 'responses', '200']
      : ['components', 'responses', 'NotFound']
    const isStream = type === 'text/event-stream'
    const values = (isStream ? (text.match(/(?<=^data: ).*/gm) ?? []) : [text]).map((each) =>
      JSON.parse(each),
    )
    for (const value of values) check(value, ...place, 'content', type)
    return isStream ? values : values[0]
  }

  const { id: task_id } = await send('tasks.create', {
    goal: 'Write.',
    workspace,
    callback_url: receiver.url,
  })
  const { prompt_id } = (await send('tasks.events', { task_id, until: 'asked' })).at(-1)
  expect(await send('approvals.list')).toMatchObject({ items: [{ id: prompt_id, session_id: task_id }] })
  await send('tasks.approve', { task_id, id: prompt_id, approved: true })
  await send('tasks.events', { task_id })
  const [change] = (await send('task_changes.list', { task_id })).items
  expect(await send('task_changes.view', { task_id, id: change.id })).toMatchObject({ after: { text: 'a' } })
  expect(await send('task_changes.diff', { task_id, path: 'a.txt' })).toMatchObject({
    restored: { type: 'absent' },
  })
  await send('task_changes.undo', { task_id, subtask: 'a' })
  expect(read('a.txt')).toBeUndefined()
  await send('sessions.events', { session_id: task_id, until: 'turn_ended' })

  const { id: session_id } = await send('sessions.create', { workspace, permission_mode: 'auto-edit' })
  await send('sessions.send', { session_id, text: 'Go' })
  const { prompt } = (await send('sessions.events', { session_id, until: 'prompt' })).at(-1)
  expect(await send('sessions.get', { session_id })).toMatchObject({ id: session_id, status: 'waiting' })
  await send('sessions.approve', { session_id, id: prompt.id, approved: true, reason: 'The third' })
  await send('sessions.events', { session_id, until: 'turn_ended' })
  expect(sent.of('conversation')[1]?.messages.at(-1)?.text).toContain('The third')
  await send('task_changes.undo', { task_id: session_id }, 404)
  expect(await send('approvals.list')).toEqual({ items: [] })
  expect(await send('models.list')).toMatchObject({
    items: [
      { id: 'main', default: true },
      { id: 'other', default: false },
    ],
  })

  // And every query that needs no more than these. Setup would look for model servers.
  const known: Record<string, string> = { task_id, session_id, workspace, text: 'Go' }
  for (const { operationId, method, parameters } of described) {
    const needed = parameters.filter(({ required }) => required).map(({ name }) => [name, known[name]])
    if (method === 'get' && !/events|^setup/.test(operationId) && needed.every(([, value]) => value))
      await send(operationId, Object.fromEntries(needed))
  }
  await send('processes.get', { name: 'research-report' })

  await vi.waitFor(() => expect(webhooks).toHaveLength(2), PATIENCE)
  for (const body of webhooks)
    check(body, 'webhooks', 'task', 'post', 'requestBody', 'content', 'application/json')
})

import { randomInt } from 'node:crypto'
import { callsOf, textOf } from '@shared/messages'
import type { MessageBody, Reply, ToolResult } from '@shared/messages'
import type { ModelTest } from '@shared/settings'
import { toLoomError } from '../errors'
import { createModel } from './create-model'
import { baseUrl } from './endpoint'
import type { Connection, ToolSpec } from './model'

const LABELS = ['The server answers', 'The model calls a tool', 'The model uses the result']
const SYSTEM = 'You are checking a connection. Use the tool when asked, and answer briefly.'
const QUESTION = 'Call the get_number tool, then tell me the number that it returns.'
const AS_TEXT = 'It has no tool support, so Loom has it write its calls as text.'
const TOOL: ToolSpec = {
  name: 'get_number',
  description: 'Returns the number that the user wants.',
  parameters: { type: 'object', properties: {} },
}

function quote(reply: Reply): string {
  const text = textOf(reply).trim()
  return text === '' ? 'It said nothing.' : `It said: "${text.slice(0, 200)}"`
}

/** Yields the detail of each check that passes, and throws at the first that fails. */
async function* roundTrip(connection: Connection, signal: AbortSignal): AsyncGenerator<string> {
  const model = createModel(connection)
  const isBuiltIn = connection.config.provider === 'builtin'
  const history: MessageBody[] = [{ role: 'user', text: QUESTION, images: [] }]
  const ask = async (): Promise<Reply> => {
    const request = { system: SYSTEM, tools: [TOOL], history, purpose: 'connection-test' }
    const reply = await model.stream(request, { signal, onEvent: () => undefined })
    if (reply.stop === 'interrupted') throw new Error('The test was stopped before the model had answered.')
    return reply
  }

  const first = await ask()
  yield `${connection.config.model} ${isBuiltIn ? 'in the built-in runner' : `at ${baseUrl(connection.config)}`}`

  const calls = callsOf(first)
  const asText = first.opaque?.calls_as_text === true
  if (!calls.some(({ name }) => name === TOOL.name)) {
    const way = asText
      ? `${AS_TEXT} Choose a model with tool support, or a larger one.`
      : 'Choose a model with tool support, and see that its server has tool calls turned on.'
    throw new Error(
      `The model did not call the tool. ${quote(first)} ${isBuiltIn ? 'Try a larger model.' : way}`,
    )
  }
  yield asText && !isBuiltIn ? `It called ${TOOL.name}. ${AS_TEXT}` : `It called ${TOOL.name}.`

  const number = String(randomInt(100_000, 1_000_000))
  const text = `The number is ${number}.`
  const results = calls.map(({ id, name }): ToolResult => ({
    role: 'tool',
    call_id: id,
    name,
    outcome: 'ok',
    text,
    summary: text,
  }))
  history.push(first, ...results)
  const second = await ask()
  if (
    !textOf(second)
      .replace(/[\s,.]/g, '')
      .includes(number)
  ) {
    throw new Error(
      `The tool returned ${number}, and the model did not repeat it. ${quote(second)} Try a larger model.`,
    )
  }
  yield `It repeated the number ${number}.`
}

/** A real tool round trip, for the model form. A failure is a result, not an error. */
export async function testModel(connection: Connection, signal: AbortSignal): Promise<ModelTest> {
  const checks: ModelTest['checks'] = []
  const record = (ok: boolean, detail: string): void => {
    checks.push({ label: LABELS[checks.length] ?? '', ok, detail })
  }
  try {
    for await (const detail of roundTrip({ ...connection, inForm: true }, signal)) record(true, detail)
  } catch (error) {
    record(false, toLoomError(error).message)
  }
  return { ok: checks.every(({ ok }) => ok), checks }
}

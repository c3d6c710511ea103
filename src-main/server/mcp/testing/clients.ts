import { PassThrough } from 'node:stream'
import { Client } from '@modelcontextprotocol/client'
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio'
import { Client as EarlierClient } from '@modelcontextprotocol/sdk/client/index.js'
import { StdioClientTransport as EarlierTransport } from '@modelcontextprotocol/sdk/client/stdio.js'
import { ElicitRequestSchema } from '@modelcontextprotocol/sdk/types.js'
import { StdioServerTransport } from '@modelcontextprotocol/server/stdio'
import { expect, onTestFinished } from 'vitest'
import { z } from 'zod'
import { CLI } from '../../../cli/testing/run-cli'
import { openService, type Service } from '../../../service/service'
import type { Fixture } from '../../../service/testing/fixture'
import type { Flags } from '../leave'
import { serveMcp } from '../server'

export const GENERATIONS = ['v1', 'v2'] as const

export type Reply = { action: 'accept' | 'decline' | 'cancel'; content?: Record<string, string | boolean> }

interface Options {
  generation?: (typeof GENERATIONS)[number]
  /** For the built `loom`. Without them the server runs in this process, which is quicker, with `flags`. */
  args?: string[]
  flags?: Partial<Flags>
  /** With it, the client has elicitation. */
  person?: (message: string) => Reply | Promise<Reply>
}

const Result = z.object({
  content: z.tuple([z.object({ text: z.string() })]),
  structuredContent: z.record(z.string(), z.unknown()).default({}),
  isError: z.boolean().default(false),
})

/** Gives the client's end of two pipes. Lines of JSON are the same in both directions. */
function serveHere({ home, workspace }: Fixture, flags: Partial<Flags>): StdioServerTransport {
  const [input, output] = [new PassThrough(), new PassThrough()]
  let opened: Promise<Service> | undefined
  const server = serveMcp({
    ...{ input, output, flags: { workspace, isConfined: false, ...flags }, onClose() {} },
    engine: (interactive) => (opened ??= openService({ home, interactive })),
  })
  onTestFinished(async () => {
    await server.close()
    await (await opened)?.close()
  })
  return new StdioServerTransport(output, input)
}

/** An SDK's own client, with Loom as its server. It checks each result against the tool's schema. */
export async function connectAgent(
  fixture: Fixture,
  { generation = 'v2', args, flags = {}, person }: Options = {},
) {
  const info = { name: 'agent', version: '1.0.0' }
  const capabilities = person ? { elicitation: {} } : {}
  const launch = {
    command: process.execPath,
    args: [CLI, ...(args ?? [])],
    cwd: fixture.workspace,
    env: { LOOM_HOME: fixture.home, LOOM_KEEP_AWAKE: 'off', LOOM_KEY_STORAGE: 'file', TERM: 'xterm' },
  }
  let client: Client | EarlierClient
  if (generation === 'v1') {
    client = new EarlierClient(info, { capabilities })
    if (person) client.setRequestHandler(ElicitRequestSchema, ({ params }) => person(params.message))
    await client.connect(args ? new EarlierTransport(launch) : serveHere(fixture, flags))
  } else {
    client = new Client(info, { capabilities, versionNegotiation: { mode: { pin: '2026-07-28' } } })
    if (person) client.setRequestHandler('elicitation/create', ({ params }) => person(params.message))
    await client.connect(args ? new StdioClientTransport(launch) : serveHere(fixture, flags))
  }
  onTestFinished(() => client.close())
  const { tools } = await client.listTools()
  const progress: string[] = []

  async function attempt(name: string, input: Record<string, unknown> = {}) {
    const request = { name, arguments: input }
    const options = { onprogress: ({ message = '' }) => void progress.push(message) }
    const { content, structuredContent, isError } = Result.parse(
      await (client instanceof Client
        ? client.callTool(request, options)
        : client.callTool(request, undefined, options)),
    )
    return { text: content[0].text, data: structuredContent, isError }
  }

  async function call(name: string, input?: Record<string, unknown>) {
    const result = await attempt(name, input)
    expect(result.isError, result.text).toBe(false)
    return result
  }

  return {
    tools,
    progress,
    call,
    close: () => client.close(),
    /** The words of a call that must fail. */
    async refused(name: string, input?: Record<string, unknown>): Promise<string> {
      const { text, isError } = await attempt(name, input)
      expect(isError, text).toBe(true)
      return text
    },
    start: async (input: object = {}) => ({
      task_id: String((await call('start_task', { goal: 'Write it.', ...input })).data.task_id),
    }),
  }
}

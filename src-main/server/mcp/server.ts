import type { Readable, Writable } from 'node:stream'
import { McpServer } from '@modelcontextprotocol/server'
import { serveStdio, StdioServerTransport } from '@modelcontextprotocol/server/stdio'
import { messageOf } from '../../errors'
import type { Service } from '../../service/service'
import { VERSION } from '../../version'
import { listChanges, redoTask, undoTask } from './change-tools'
import { type Flags, Leave } from './leave'
import { listProcesses, listTasks, readDeliverable } from './list-tools'
import { Person } from './person'
import { cancelTask, getTask, resumeTask, startTask, steerTask } from './task-tools'
import { waitForTask } from './wait'

const TOOLS = [
  ...[startTask, waitForTask, getTask, readDeliverable, steerTask, cancelTask, resumeTask],
  ...[listTasks, listProcesses, listChanges, undoTask, redoTask],
]

export interface McpServing {
  flags: Flags
  input: Readable
  output: Writable
  /** Only the first call tells whether the client can ask its user, so the engine opens then. */
  engine(interactive: boolean): Promise<Service>
  onClose(): void
}

/** Serves one client, of either generation of the protocol, until its input ends. */
export function serveMcp(serving: McpServing): { close(): Promise<void> } {
  const transport = new StdioServerTransport(serving.input, serving.output)
  const handle = serveStdio(({ era }) => createServer(serving, era), {
    transport,
    onerror: (error) => void process.stderr.write(`loom: ${messageOf(error)}\n`),
  })
  const { onclose } = transport
  transport.onclose = () => {
    onclose?.()
    serving.onClose()
  }
  return handle
}

function createServer({ flags, engine }: McpServing, era: 'legacy' | 'modern'): McpServer {
  const server = new McpServer(
    { name: 'loom', title: 'Loom', version: VERSION },
    { instructions: instructionsFor(flags), capabilities: { tools: { listChanged: false } } },
  )
  const person = new Person(server, era)
  const entrusted = new Set<string>()
  for (const tool of TOOLS) {
    const { name, description, annotations, input: inputSchema, output: outputSchema } = tool
    const listing = { title: annotations.title, description, annotations, inputSchema, outputSchema }
    // The SDK turns what is thrown here into a result with `isError`.
    server.registerTool(name, listing, async (input, context) => {
      const service = await engine(person.isThere(context))
      context.mcpReq.signal.throwIfAborted()
      const answer = await tool.run(input, {
        service,
        leave: new Leave(service, flags),
        person,
        context,
        entrusted,
      })
      if ('resultType' in answer) return answer
      const { text, data, isError } = answer
      return { content: [{ type: 'text', text }], structuredContent: data, ...(isError && { isError }) }
    })
  }
  return server
}

function instructionsFor({ workspace, isConfined }: Flags): string {
  return [
    'Loom plans, carries out and verifies a goal in a folder, and can undo its changes to files.',
    'Call start_task, then wait_for_task with the latest cursor until the task has ended.',
    `Tasks work in ${workspace}${isConfined ? '' : ' unless you give another workspace'}.`,
    'Only the user can approve a call or raise the permission mode.',
    'A task stops when this server does, and resume_task goes on with it.',
  ].join(' ')
}

import type { Client, RequestOptions } from '@modelcontextprotocol/client'
import { z } from 'zod'
import type { RemoteTool } from './connection'
import type { ServerLog } from './server-log'

const MAX_TOOLS = 5000
const MAX_PAGES = 200

/** The SDK's own schema refuses a whole page for one tool. */
const Page = z.object({ tools: z.array(z.unknown()), nextCursor: z.string().nullish() })

const text = z.string().optional().catch(undefined)
const hint = z.boolean().optional().catch(undefined)

/** `outputSchema` is dropped: a result that strays from it still tells the model what happened. */
const Listed = z.object({
  name: z.string().min(1),
  title: text,
  description: text,
  inputSchema: z.record(z.string(), z.unknown()).nullish(),
  annotations: z
    .object({
      title: text,
      readOnlyHint: hint,
      destructiveHint: hint,
      idempotentHint: hint,
      openWorldHint: hint,
    })
    .optional()
    .catch(undefined),
  execution: z
    .object({ taskSupport: z.enum(['required', 'optional', 'forbidden']).optional() })
    .optional()
    .catch(undefined),
})

/** Every page of a server's tools. What is left out is in its log. */
export async function listTools(
  client: Client,
  log: ServerLog,
  options: RequestOptions,
): Promise<RemoteTool[]> {
  const tools = new Map<string, RemoteTool>()
  const cursors = new Set<string>()
  for (let params: { cursor?: string } = {}; ;) {
    const page = await client.request({ method: 'tools/list', params }, Page, options)
    for (const listed of page.tools.slice(0, MAX_TOOLS + 1)) {
      const tool = Listed.safeParse(listed).data
      if (!tool) log.note(`Left out a tool without a name or a schema: ${JSON.stringify(listed)}`)
      else if (tools.has(tool.name)) log.note(`Left out a second tool with the name "${tool.name}".`)
      else tools.set(tool.name, { ...tool, inputSchema: { type: 'object', ...tool.inputSchema } })
    }
    const cursor = page.nextCursor
    const isWhole = !cursor || cursors.has(cursor)
    if (tools.size > MAX_TOOLS || (!isWhole && cursors.size + 1 >= MAX_PAGES)) {
      log.note(`Its list has more than ${MAX_TOOLS} tools or ${MAX_PAGES} pages. The rest is left out.`)
    } else if (!isWhole) {
      cursors.add(cursor)
      params = { cursor }
      continue
    }
    return [...tools.values()].slice(0, MAX_TOOLS)
  }
}

// A server made with the SDK. As a program it is on stdio, and speaks only the protocol of 2026.
import { fileURLToPath } from 'node:url'
import { McpServer } from '@modelcontextprotocol/server'
import { serveStdio } from '@modelcontextprotocol/server/stdio'
import { z } from 'zod'

/** @param {string[]} more The names of further tools. */
export function modernServer(more = []) {
  const server = new McpServer({ name: 'modern', version: '1' }, { instructions: 'Be brief.' })
  for (const name of ['echo', ...more]) {
    server.registerTool(name, { inputSchema: z.object({ text: z.string() }) }, ({ text }) => ({
      content: [{ type: 'text', text }],
    }))
  }
  return server
}

if (process.argv[1] === fileURLToPath(import.meta.url)) serveStdio(() => modernServer(), { legacy: 'reject' })

import { homedir } from 'node:os'
import { onTestFinished } from 'vitest'
import { openLog } from '../../log'
import { createFetch } from '../../network/fetch'
import { tempFolder } from '../../testing/temp'
import type { CallOptions, Connection } from '../connection'
import type { Launch, ServerEntry } from '../entry'
import { McpPool } from '../pool'
import type { StdioSettings } from './servers'

process.env.LOOM_KEY_STORAGE = 'file'

/** A pool without an engine, closed when the test ends. */
export function openPool(home = tempFolder()): McpPool {
  const network = createFetch()
  const pool = new McpPool({ home, network, log: openLog(home) })
  onTestFinished(() => pool.close().then(() => network.close()))
  return pool
}

export function entryFor(
  settings: (StdioSettings | { url: string }) & Partial<Launch>,
  more: Partial<ServerEntry> = {},
): ServerEntry {
  const isRemote = 'url' in settings
  const defaults = isRemote
    ? { type: 'http', headers: {}, oauth: {} }
    : { type: 'stdio', env: {}, cwd: homedir() }
  return {
    name: 'notes',
    source: 'user',
    target:
      'command' in settings ? [settings.command, ...(settings.args ?? [])].join(' ') : String(settings.url),
    launch: { ...defaults, ...settings } as Launch,
    trusted: true,
    enabled: true,
    disabledTools: [],
    secretVariables: [],
    timeoutSeconds: 30,
    ...more,
  }
}

/** The text of its result. */
export async function callOn(
  connection: Connection,
  tool: string,
  args: Record<string, unknown> = {},
  options: Partial<CallOptions> = {},
): Promise<string> {
  const defaults = { signal: new AbortController().signal, timeoutSeconds: 30, onProgress: () => undefined }
  const { content } = await connection.call(tool, args, { ...defaults, ...options })
  return content.flatMap((part) => (part.type === 'text' ? [part.text] : [])).join('\n')
}

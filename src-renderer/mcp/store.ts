import type { Input } from '@shared/contract'
import type { McpServer } from '@shared/mcp'
import type { McpSettings } from '@shared/mcp-settings'
import { messageOf } from '@shared/words'
import { create } from 'zustand'
import { call } from '../client/call'
import { loadSettings } from '../settings/store'
import { showError } from '../ui/errors'
import { workspaceInReach } from '../workspaces/store'

export type McpView = { type: 'list' } | { type: 'add' } | { type: 'server' | 'edit'; name: string }

interface McpState {
  view: McpView
  /** Null until the first answer. */
  servers: McpServer[] | null
  /** The user's own, as a form has them. */
  forms: McpSettings[]
  warnings: string[]
  error: string | null
}

export const useMcp = create<McpState>(() => ({
  view: { type: 'list' },
  servers: null,
  forms: [],
  warnings: [],
  error: null,
}))

let latest = 0
let switchesUnderWay = 0

export function showView(view: McpView = { type: 'list' }): void {
  useMcp.setState({ view })
}

export function leavePage(): void {
  latest++
  useMcp.setState(useMcp.getInitialState())
}

export async function loadServers(): Promise<void> {
  const id = ++latest
  const workspace = workspaceInReach()
  const next = await Promise.all([
    call('mcp.list', { workspace }),
    call('mcp_settings.get', { workspace }),
  ]).then(
    ([list, { items, warnings }]) => ({ servers: list.items, forms: items, warnings, error: null }),
    (error: unknown) => ({ error: messageOf(error) }),
  )
  // An answer from before a switch would flip it back for a moment.
  if (id !== latest || switchesUnderWay > 0) return
  // Most answers are the same as the last, and hundreds of tools need not be drawn again for them.
  useMcp.setState((now) => (JSON.stringify({ ...now, ...next }) === JSON.stringify(now) ? now : next))
}

/** After a change to the config. The server starts at once, so that the user sees whether it works. */
export async function showSaved(names: string[]): Promise<void> {
  await Promise.all([loadServers(), loadSettings()])
  const [name] = names
  showView(name !== undefined && names.length === 1 ? { type: 'server', name } : undefined)
  for (const each of names) startIfIdle(each)
}

export function startServer(name: string, restart = false): void {
  patch(name, (server) => ({ ...server, state: 'starting', problem: undefined }))
  call('mcp.start', { name, restart, workspace: workspaceInReach() }).catch(showError).finally(loadServers)
}

export async function switchServer(input: Omit<Input<'mcp_settings.switch'>, 'workspace'>): Promise<void> {
  const { name, enabled, tools } = input
  const named = new Set(tools)
  patch(name, (server) => ({
    ...server,
    ...(tools
      ? { tools: server.tools.map((tool) => (named.has(tool.name) ? { ...tool, enabled } : tool)) }
      : { enabled }),
  }))
  switchesUnderWay++
  await call('mcp_settings.switch', { ...input, workspace: workspaceInReach() }).catch(showError)
  switchesUnderWay--
  await loadServers()
  if (enabled && !tools) startIfIdle(name)
}

export async function removeServer(name: string): Promise<void> {
  await call('mcp_settings.remove', { name })
  await showSaved([])
}

function startIfIdle(name: string): void {
  if (useMcp.getState().servers?.some((server) => server.name === name && server.state === 'idle'))
    startServer(name)
}

function patch(name: string, change: (server: McpServer) => McpServer): void {
  latest++
  useMcp.setState(({ servers }) => ({
    servers: servers?.map((server) => (server.name === name ? change(server) : server)) ?? null,
  }))
}

import type { Settings } from '@shared/settings'
import { type ReactNode, useEffect } from 'react'
import { ConfigProblems } from '../settings/config-problems'
import { Failed, Loading } from '../ui/feedback'
import { usePolling } from '../ui/use-polling'
import { AddServer } from './add-server'
import { ServerDetails } from './server-details'
import { ServerForm } from './server-form'
import { ServerList } from './server-list'
import { leavePage, loadServers, useMcp } from './store'
import './mcp.css'

export function McpPage({ settings }: { settings: Settings }): ReactNode {
  if (settings.problem === null) return <Servers configPath={settings.config_path} />
  return (
    <div className="modal-body stack">
      <h3>MCP servers</h3>
      <ConfigProblems settings={settings} />
    </div>
  )
}

function Servers({ configPath }: { configPath: string }): ReactNode {
  const { view, servers, forms, error } = useMcp()
  usePolling(loadServers)
  useEffect(() => leavePage, [])

  const name = 'name' in view ? view.name : undefined
  const server = servers?.find((each) => each.name === name)
  const form = server?.source === 'user' ? forms.find((each) => each.name === name) : undefined
  // A failed look must not throw away a half-filled form.
  if (view.type === 'add') return <AddServer />
  if (view.type === 'edit' && form)
    return <ServerForm saved={form} heading={<h3 className="truncate">Edit {form.name}</h3>} />
  if (error) return <Failed title="The MCP servers did not load" error={error} retry={loadServers} />
  if (!servers) return <Loading>Loading…</Loading>
  if (server) return <ServerDetails key={server.name} server={server} isEditable={form !== undefined} />
  return <ServerList servers={servers} configPath={configPath} />
}

import { isUsable, type McpServer } from '@shared/mcp'
import { counted } from '@shared/words'
import { ChevronRight, Plug, Plus } from 'lucide-react'
import type { ReactNode } from 'react'
import { Button } from '../ui/button'
import { Callout, Placeholder } from '../ui/feedback'
import { useShortPath } from '../workspaces/store'
import { UntrustedNotice } from './next-step'
import { ServerSwitch, sourceInWords, StateBadge } from './server-state'
import { showView, useMcp } from './store'

export function ServerList({ servers, configPath }: { servers: McpServer[]; configPath: string }): ReactNode {
  const shortPath = useShortPath()
  const warnings = useMcp((state) => state.warnings).filter(
    (text) => !servers.some(({ problem }) => problem === text),
  )
  return (
    <div className="modal-body stack">
      <div className="row">
        <h3 className="grow">MCP servers</h3>
        <Button look="primary" icon={Plus} onClick={() => showView({ type: 'add' })}>
          Add a server
        </Button>
      </div>
      {servers.some(({ state }) => state === 'untrusted') && <UntrustedNotice />}
      {servers.length === 0 ? (
        <Placeholder icon={Plug} title="No MCP servers yet">
          A server gives the model more tools, such as your issue tracker or a browser. Add one by pasting its
          JSON, or your settings from Claude, Cursor, Cline, VS Code or opencode.
        </Placeholder>
      ) : (
        <ul className="boxed-list mcp-servers" aria-label="MCP servers">
          {servers.map((server) => (
            <ServerRow key={server.name} server={server} />
          ))}
        </ul>
      )}
      {warnings.length > 0 && <Callout tone="warn">{warnings.map(shortPath).join('\n')}</Callout>}
      <p className="hint">Your servers are saved in {shortPath(configPath)}</p>
    </div>
  )
}

function ServerRow({ server }: { server: McpServer }): ReactNode {
  const { name, state, target, problem, tools } = server
  const shortPath = useShortPath()
  const on = tools.filter(isUsable).length
  const count = `${on < tools.length ? `${on} of ` : ''}${counted(tools.length, 'tool')}`
  return (
    <li className="row">
      <button className="mcp-open row grow" onClick={() => showView({ type: 'server', name })}>
        <span className="grow">
          <span className="row">
            <span className="truncate">{name}</span> <StateBadge state={state} />
            <span className="hint truncate">
              {[state === 'ready' && count, sourceInWords(server)].filter(Boolean).join(' · ')}
            </span>
          </span>
          {target && <span className="hint mono truncate">{target}</span>}
          {state === 'failed' && problem && <span className="mcp-problem bad">{shortPath(problem)}</span>}
        </span>
        <ChevronRight className="hint" />
      </button>
      <span className="mcp-switch-place">
        <ServerSwitch server={server} />
      </span>
    </li>
  )
}

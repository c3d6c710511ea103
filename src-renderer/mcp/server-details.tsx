import type { McpServer } from '@shared/mcp'
import { ArrowLeft, Pencil, RotateCw, Trash2 } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { call } from '../client/call'
import { Button, IconButton } from '../ui/button'
import { showError } from '../ui/errors'
import { Callout } from '../ui/feedback'
import { Revealed } from '../ui/revealed'
import { Segmented } from '../ui/segmented'
import { workspaceInReach } from '../workspaces/store'
import { NextStep } from './next-step'
import { ServerLog } from './server-log'
import { ServerSwitch, sourceInWords, StateBadge } from './server-state'
import { loadServers, removeServer, showView, startServer } from './store'
import { ToolList } from './tool-list'

const PARTS = [
  { id: 'tools', label: 'Tools' },
  { id: 'log', label: 'Log' },
] as const

export function ServerDetails({ server, isEditable }: { server: McpServer; isEditable: boolean }): ReactNode {
  const { name, state, source, target, signed_in, tools } = server
  const [chosen, choose] = useState<'tools' | 'log'>('tools')
  const [removing, setRemoving] = useState(false)
  // One that cannot be read has no target.
  const hasRun = target !== '' && !['off', 'untrusted', 'idle'].includes(state)
  const hasTools = state === 'ready' || tools.length > 0
  const parts = <Segmented label="Show" options={PARTS} value={chosen} onChange={choose} />
  const signOut = (): void =>
    void call('mcp.logout', { name, workspace: workspaceInReach() }).then(loadServers, showError)

  return (
    <div className="modal-body stack">
      <div className="row">
        <IconButton autoFocus icon={ArrowLeft} label="All servers" onClick={() => showView()} />
        <h3 className="truncate">{name}</h3>
        <span role="status">
          <StateBadge state={state} />
        </span>
        <span className="grow" />
        {signed_in && (
          <Button look="quiet" onClick={signOut}>
            Sign out
          </Button>
        )}
        {hasRun && <IconButton icon={RotateCw} label="Restart" onClick={() => startServer(name, true)} />}
        {isEditable && (
          <IconButton icon={Pencil} label="Edit" onClick={() => showView({ type: 'edit', name })} />
        )}
        {source === 'user' && <IconButton icon={Trash2} label="Remove…" onClick={() => setRemoving(true)} />}
        <ServerSwitch server={server} />
      </div>
      <div>
        <p className="mono verbatim">
          <Revealed text={target} />
        </p>
        <p className="hint">
          {sourceInWords(server)}
          {source === 'user'
            ? ', in every workspace.'
            : '. Change it there. Your switches are kept outside the workspace.'}
        </p>
      </div>
      {removing ? <Removal name={name} onCancel={() => setRemoving(false)} /> : <NextStep server={server} />}
      {hasTools && chosen === 'tools' ? (
        <ToolList server={server}>{parts}</ToolList>
      ) : (
        hasRun && (
          <>
            <div className="row">{hasTools ? parts : <h4>Log</h4>}</div>
            <ServerLog name={name} />
          </>
        )
      )}
    </div>
  )
}

function Removal({ name, onCancel }: { name: string; onCancel(): void }): ReactNode {
  const actions = (
    <>
      <Button autoFocus onClick={onCancel}>
        Cancel
      </Button>
      <Button look="danger" onClick={() => removeServer(name).catch(showError)}>
        Remove
      </Button>
    </>
  )
  return (
    <Callout tone="warn" actions={actions}>
      Remove {name}? Its saved keys and its sign-in go too. To keep them, switch it off instead.
    </Callout>
  )
}

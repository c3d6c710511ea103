import type { Trust } from '@shared/permissions'
import { Folder, FolderCheck, FolderLock } from 'lucide-react'
import type { ReactNode } from 'react'
import { StateLine } from '../permissions/state-line'
import { Button } from '../ui/button'
import { showError } from '../ui/errors'
import { reviewTrust, withdrawTrust } from './store'

const LOOKS = {
  empty: {
    icon: <Folder className="hint" />,
    label: 'Nothing to trust',
    detail: 'This workspace brings no settings of its own.',
  },
  untrusted: {
    icon: <FolderLock className="warn" />,
    label: 'Workspace not trusted',
    detail: 'This workspace brings its own settings. They are ignored until you trust them.',
  },
  changed: {
    icon: <FolderLock className="warn" />,
    label: 'Workspace changed',
    detail: 'This workspace’s settings have changed. They are ignored until you trust them again.',
  },
  trusted: {
    icon: <FolderCheck className="good" />,
    label: 'Workspace trusted',
    detail: 'Its own settings are in effect. If they change, Loom asks again.',
  },
}

const SERVERS_WAIT = {
  icon: <FolderLock className="warn" />,
  label: 'MCP servers not trusted',
  detail:
    'This workspace’s MCP servers start only once you trust them too. Its other settings are in effect.',
}

export function lookOf({ state, servers_wait }: Trust): typeof SERVERS_WAIT {
  return servers_wait ? SERVERS_WAIT : LOOKS[state]
}

export function TrustState({ trust }: { trust: Trust }): ReactNode {
  return (
    <>
      <StateLine {...lookOf(trust)} />
      {trust.state === 'trusted' && (
        <Button look="danger" onClick={() => withdrawTrust(trust).catch(showError)}>
          Withdraw trust
        </Button>
      )}
      {trust.state !== 'empty' && (
        <Button onClick={() => reviewTrust(trust.workspace).catch(showError)}>Review…</Button>
      )}
    </>
  )
}

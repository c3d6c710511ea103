import type { Trust } from '@shared/permissions'
import { Folder, FolderCheck, FolderLock } from 'lucide-react'
import type { ReactNode } from 'react'
import { StateLine } from '../permissions/state-line'
import { Button } from '../ui/button'
import { showError } from '../ui/errors'
import { reviewTrust, withdrawTrust } from './store'

export const TRUST_LOOKS = {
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

export function TrustState({ trust }: { trust: Trust }): ReactNode {
  return (
    <>
      <StateLine {...TRUST_LOOKS[trust.state]} />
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

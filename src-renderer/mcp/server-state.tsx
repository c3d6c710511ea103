import type { McpServer, McpState } from '@shared/mcp'
import { STATE_WORDS } from '@shared/mcp-settings'
import {
  CircleAlert,
  CircleCheck,
  CircleDashed,
  CircleOff,
  FolderLock,
  KeyRound,
  LoaderCircle,
} from 'lucide-react'
import type { ReactNode } from 'react'
import { type Look, StatusBadge } from '../ui/look'
import { switchServer } from './store'
import { Switch } from './switch'

const LOOKS: Record<McpState, Omit<Look, 'label'>> = {
  off: { icon: CircleOff },
  untrusted: { icon: FolderLock, tone: 'warn' },
  idle: { icon: CircleDashed },
  starting: { icon: LoaderCircle },
  ready: { icon: CircleCheck, tone: 'good' },
  needs_login: { icon: KeyRound, tone: 'warn' },
  failed: { icon: CircleAlert, tone: 'bad' },
}

export function StateBadge({ state }: { state: McpState }): ReactNode {
  return <StatusBadge look={{ ...LOOKS[state], label: STATE_WORDS[state] }} />
}

/** An untrusted server has none, since it would look on and do nothing. */
export function ServerSwitch({ server: { name, enabled, state } }: { server: McpServer }): ReactNode {
  if (state === 'untrusted') return null
  return (
    <Switch
      label={`Use ${name}`}
      isOn={enabled}
      onChange={(isOn) => void switchServer({ name, enabled: isOn })}
    />
  )
}

export function sourceInWords({ source }: McpServer): string {
  return source === 'user' ? 'Yours' : `This workspace’s ${source}`
}

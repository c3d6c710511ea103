import type { SandboxStatus } from '@shared/permissions'
import { type LucideIcon, ShieldCheck, ShieldOff } from 'lucide-react'
import { Popover } from 'radix-ui'
import type { ReactNode } from 'react'
import { Button } from '../ui/button'
import { StateLine } from './state-line'
import { useSandbox } from './store'
import './permissions.css'

const LOOKS: Record<SandboxStatus['state'], { icon: LucideIcon; tone: string; label: string }> = {
  on: { icon: ShieldCheck, tone: 'good', label: 'Sandbox on' },
  off: { icon: ShieldOff, tone: 'warn', label: 'Sandbox off' },
  unavailable: { icon: ShieldOff, tone: 'warn', label: 'No sandbox' },
}

export function SandboxIndicator(): ReactNode {
  const status = useSandbox((state) => state.status)
  if (!status) return null
  const { icon: Icon, tone, label } = LOOKS[status.state]
  return (
    <Popover.Root>
      <Popover.Trigger asChild>
        <Button look="quiet" className="sandbox-indicator">
          <Icon className={tone} />
          {label}
        </Button>
      </Popover.Trigger>
      <Popover.Portal>
        <Popover.Content
          className="menu sandbox-popover"
          aria-label="Sandbox"
          side="top"
          align="end"
          sideOffset={4}
          collisionPadding={8}
          data-overlay
        >
          <SandboxState status={status} />
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  )
}

export function SandboxState({ status: { state, required, detail } }: { status: SandboxStatus }): ReactNode {
  const { icon: Icon, tone, label } = LOOKS[state]
  const refusal = required && state !== 'on' ? '. Your config requires one, so commands are refused.' : ''
  return <StateLine icon={<Icon className={tone} />} label={label + refusal} detail={detail} />
}

import type { SandboxStatus } from '@shared/permissions'
import { type LucideIcon, ShieldCheck, ShieldOff } from 'lucide-react'
import type { ReactNode } from 'react'
import { Button } from '../ui/button'
import { Popover } from '../ui/popover'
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
  const trigger = (
    <Button look="quiet" className="sandbox-indicator">
      <Icon className={tone} />
      {label}
    </Button>
  )
  return (
    <Popover trigger={trigger} label="Sandbox" className="sandbox-popover">
      <SandboxState status={status} />
    </Popover>
  )
}

export function SandboxState({ status: { state, required, detail } }: { status: SandboxStatus }): ReactNode {
  const { icon: Icon, tone, label } = LOOKS[state]
  const refusal = required && state !== 'on' ? '. Your config requires one, so commands are refused.' : ''
  return <StateLine icon={<Icon className={tone} />} label={label + refusal} detail={detail} />
}

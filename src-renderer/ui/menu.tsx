import { Check, type LucideIcon } from 'lucide-react'
import { DropdownMenu } from 'radix-ui'
import type { ReactNode } from 'react'
import './overlays.css'

interface MenuProps {
  trigger: ReactNode
  heading?: string
  align?: 'start' | 'end'
  children: ReactNode
}

export function Menu({ trigger, heading, align = 'start', children }: MenuProps): ReactNode {
  return (
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger asChild>{trigger}</DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content className="menu" align={align} sideOffset={4} collisionPadding={8} data-overlay>
          {heading && <DropdownMenu.Label className="section-label">{heading}</DropdownMenu.Label>}
          {children}
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  )
}

interface MenuChoiceProps {
  label: string
  detail: string
  checked: boolean
  disabled?: boolean
  onSelect(): void
}

export function MenuChoice({ label, detail, ...item }: MenuChoiceProps): ReactNode {
  return (
    <DropdownMenu.CheckboxItem className="list-item" role="menuitemradio" {...item}>
      <div className="grow">
        <div className="truncate">{label}</div>
        <div className="truncate hint">{detail}</div>
      </div>
      {item.checked && <Check className="accent" />}
    </DropdownMenu.CheckboxItem>
  )
}

interface MenuActionProps {
  icon: LucideIcon
  detail?: string
  onSelect(): void
  children: string
}

export function MenuAction({ icon: Icon, detail, onSelect, children }: MenuActionProps): ReactNode {
  return (
    <DropdownMenu.Item className="list-item" onSelect={onSelect}>
      <Icon />
      <div className="grow">
        {children}
        {detail && <div className="hint">{detail}</div>}
      </div>
    </DropdownMenu.Item>
  )
}

export const MenuSeparator = DropdownMenu.Separator

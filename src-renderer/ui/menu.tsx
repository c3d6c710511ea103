import { Check, type LucideIcon } from 'lucide-react'
import { DropdownMenu } from 'radix-ui'
import type { ReactNode } from 'react'
import './overlays.css'

export function Menu({ trigger, children }: { trigger: ReactNode; children: ReactNode }): ReactNode {
  return (
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger asChild>{trigger}</DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content className="menu" align="start" sideOffset={4} collisionPadding={8} data-overlay>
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
  onSelect(): void
  children: string
}

export function MenuAction({ icon: Icon, onSelect, children }: MenuActionProps): ReactNode {
  return (
    <DropdownMenu.Item className="list-item" onSelect={onSelect}>
      <Icon />
      {children}
    </DropdownMenu.Item>
  )
}

export const MenuSeparator = DropdownMenu.Separator

import type { LucideIcon } from 'lucide-react'
import type { ComponentProps, ReactNode } from 'react'
import type { Shortcut } from './keys'

interface ButtonProps extends ComponentProps<'button'> {
  look?: 'plain' | 'primary' | 'quiet' | 'danger'
  icon?: LucideIcon
  shortcut?: Shortcut
}

export function Button({
  look = 'plain',
  icon: Icon,
  shortcut,
  className = '',
  children,
  ...rest
}: ButtonProps): ReactNode {
  return (
    <button
      type="button"
      className={`button ${className}`}
      data-look={look}
      aria-keyshortcuts={shortcut?.aria}
      {...rest}
    >
      {Icon && <Icon />}
      {children}
      {shortcut && <kbd aria-hidden>{shortcut.label}</kbd>}
    </button>
  )
}

export function IconButton({ label, ...rest }: ButtonProps & { label: string; icon: LucideIcon }): ReactNode {
  return <Button look="quiet" className="icon-only" aria-label={label} title={label} {...rest} />
}

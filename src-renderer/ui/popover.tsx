import { Popover as Primitive } from 'radix-ui'
import type { ReactElement, ReactNode } from 'react'

interface PopoverProps {
  /** The button that opens it. */
  trigger: ReactElement
  label: string
  className: string
  children: ReactNode
}

/** Details that open above a button at the foot of the window. */
export function Popover({ trigger, label, className, children }: PopoverProps): ReactNode {
  return (
    <Primitive.Root>
      <Primitive.Trigger asChild>{trigger}</Primitive.Trigger>
      <Primitive.Portal>
        <Primitive.Content
          className={`menu ${className}`}
          aria-label={label}
          side="top"
          align="end"
          sideOffset={4}
          collisionPadding={8}
          data-overlay
        >
          {children}
        </Primitive.Content>
      </Primitive.Portal>
    </Primitive.Root>
  )
}

/** The button inside also closes the popover. */
export function ClosesPopover({ children }: { children: ReactElement }): ReactNode {
  return <Primitive.Close asChild>{children}</Primitive.Close>
}

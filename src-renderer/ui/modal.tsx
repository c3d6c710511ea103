import { X } from 'lucide-react'
import { Dialog } from 'radix-ui'
import { type ReactNode, useRef, useState } from 'react'
import { IconButton } from './button'
import { isOverlayOpen } from './keys'
import './overlays.css'

interface ModalProps {
  title: string
  size: 'small' | 'medium' | 'large' | 'full'
  onClose(): void
  children: ReactNode
}

/** Open while it is mounted. Focus goes back to where it was, or else to `data-default-focus`. */
export function Modal({ title, size, onClose, children }: ModalProps): ReactNode {
  const [opener] = useState(() => document.activeElement)
  const content = useRef<HTMLDivElement>(null)

  function takeFocus(event: Event): void {
    event.preventDefault()
    content.current?.focus()
  }

  function returnFocus(event: Event): void {
    event.preventDefault()
    if (opener instanceof HTMLElement) opener.focus()
    if (document.activeElement === document.body && !isOverlayOpen()) {
      document.querySelector<HTMLElement>('[data-default-focus]')?.focus()
    }
  }

  return (
    <Dialog.Root open onOpenChange={onClose}>
      <Dialog.Portal>
        <Dialog.Overlay className="scrim">
          <Dialog.Content
            ref={content}
            className="modal"
            data-size={size}
            data-overlay
            aria-describedby={undefined}
            onOpenAutoFocus={takeFocus}
            onCloseAutoFocus={returnFocus}
            // A stray click must not throw away a half-filled form.
            onInteractOutside={(event) => event.preventDefault()}
            onEscapeKeyDown={leaveToEditorWidget}
          >
            <header className="row">
              <Dialog.Title className="grow truncate">{title}</Dialog.Title>
              <IconButton icon={X} label="Close" onClick={onClose} />
            </header>
            {children}
          </Dialog.Content>
        </Dialog.Overlay>
      </Dialog.Portal>
    </Dialog.Root>
  )
}

function leaveToEditorWidget(event: KeyboardEvent): void {
  if (event.target instanceof Element && event.target.closest('.find-widget')) event.preventDefault()
}

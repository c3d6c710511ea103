import { X } from 'lucide-react'
import { Dialog } from 'radix-ui'
import { type ReactNode, useRef, useState } from 'react'
import { IconButton } from './button'
import { isOverlayOpen } from './keys'
import './overlays.css'

interface ModalProps {
  title: string
  size: 'small' | 'form' | 'medium' | 'large' | 'full'
  /** For a picker, which has nothing to lose: it has no title bar, and a click beside it closes it. */
  bare?: boolean
  onClose(): void
  children: ReactNode
}

/**
 * Open while it is mounted. Focus starts at `data-first-focus`, if there is one. It goes back to where it was,
 * or else to the start of the dialog below, or to `data-default-focus`.
 */
export function Modal({ title, size, bare = false, onClose, children }: ModalProps): ReactNode {
  const [opener] = useState(focusedControl)
  const content = useRef<HTMLDivElement>(null)

  function takeFocus(event: Event): void {
    event.preventDefault()
    const first = content.current?.querySelector<HTMLElement>('[data-first-focus]') ?? content.current
    first?.focus()
    if (first instanceof HTMLTextAreaElement) first.selectionStart = first.value.length
  }

  function returnFocus(event: Event): void {
    event.preventDefault()
    // What the dialog led to may have taken the focus already.
    if (document.activeElement !== document.body) return
    if (opener instanceof HTMLElement) opener.focus()
    if (document.activeElement !== document.body) return
    const fallback = isOverlayOpen() ? '[data-first-focus]' : '[data-default-focus]'
    document.querySelector<HTMLElement>(fallback)?.focus()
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
            onInteractOutside={(event) => bare || event.preventDefault()}
            onEscapeKeyDown={leaveToEditorWidget}
          >
            {bare ? (
              <Dialog.Title className="offscreen">{title}</Dialog.Title>
            ) : (
              <header className="row">
                <Dialog.Title className="grow truncate">{title}</Dialog.Title>
                <IconButton icon={X} label="Close" onClick={onClose} />
              </header>
            )}
            {children}
          </Dialog.Content>
        </Dialog.Overlay>
      </Dialog.Portal>
    </Dialog.Root>
  )
}

/** A menu is gone by the time the dialog closes, so its button stands for it. */
function focusedControl(): Element | null {
  const trigger = document.activeElement?.closest('[role="menu"]')?.getAttribute('aria-labelledby')
  return trigger ? document.getElementById(trigger) : document.activeElement
}

function leaveToEditorWidget(event: KeyboardEvent): void {
  if (event.target instanceof Element && event.target.closest('.find-widget')) event.preventDefault()
}

import type { PermissionMode } from '@shared/permissions'
import type { LucideIcon } from 'lucide-react'
import { type ComponentProps, type KeyboardEvent, type ReactNode, useEffect, useId } from 'react'
import { focusComposer, isFocusIdle } from '../composer/focus'
import { ESCAPE } from '../ui/keys'
import { Revealed } from '../ui/revealed'

/** The diff, the command, the reason for denying, or an answer that has text. */
const TEXT_BOXES = '.monaco-editor, input:not([type="checkbox"]), textarea:not(:placeholder-shown)'

/** What the dock gives each kind of prompt. */
export interface DockedProps {
  sessionId: string
  mode?: PermissionMode
  /** It has only just replaced another prompt, and takes no answer yet. */
  isHeld: boolean
  tools: ReactNode
}

interface PromptFrameProps extends ComponentProps<'section'> {
  icon: LucideIcon
  heading: ReactNode
  /** Who asks, where that is not the session itself. */
  from?: string
  tools: ReactNode
}

export function PromptFrame({
  icon: Icon,
  heading,
  tools,
  from,
  children,
  onKeyDown,
  ...rest
}: PromptFrameProps): ReactNode {
  const headingId = useId()
  const fromId = useId()
  useEffect(() => handFocusBack, [])
  return (
    <section
      className="prompt"
      role="dialog"
      aria-labelledby={from ? `${fromId} ${headingId}` : headingId}
      tabIndex={-1}
      onKeyDown={(event) => {
        leaveTextBox(event)
        onKeyDown?.(event)
      }}
      {...rest}
    >
      {from && (
        <p id={fromId} className="prompt-source truncate" title={from}>
          <Revealed text={from} />
        </p>
      )}
      <header className="row">
        <Icon className="accent" />
        <h2 id={headingId} className="grow truncate">
          {heading}
        </h2>
        {tools}
      </header>
      {children}
    </section>
  )
}

/** Stopping the turn would throw the text away, so the first Esc only leaves its box. */
function leaveTextBox(event: KeyboardEvent<HTMLElement>): void {
  if (!ESCAPE.matches(event.nativeEvent) || event.defaultPrevented) return
  if (!(event.target instanceof Element && event.target.closest(TEXT_BOXES))) return
  event.preventDefault()
  event.currentTarget.focus()
}

function handFocusBack(): void {
  if (isFocusIdle()) focusComposer()
}

import type { LucideIcon } from 'lucide-react'
import { type ComponentProps, type KeyboardEvent, type ReactNode, useEffect, useId } from 'react'
import { focusComposer, isFocusIdle } from '../composer/focus'
import { stopTurn } from '../conversation/store'
import { Button } from '../ui/button'
import { ESCAPE } from '../ui/keys'

/** The diff, the command, the reason for denying, or an answer that has text. */
const TEXT_BOXES = '.monaco-editor, input, textarea:not(:placeholder-shown)'

interface PromptFrameProps extends ComponentProps<'section'> {
  icon: LucideIcon
  heading: ReactNode
  tools?: ReactNode
}

export function PromptFrame({
  icon: Icon,
  heading,
  tools,
  children,
  onKeyDown,
  ...rest
}: PromptFrameProps): ReactNode {
  const headingId = useId()
  useEffect(() => handFocusBack, [])
  return (
    <section
      className="prompt"
      role="dialog"
      aria-labelledby={headingId}
      tabIndex={-1}
      onKeyDown={(event) => {
        leaveTextBox(event)
        onKeyDown?.(event)
      }}
      {...rest}
    >
      <header className="row">
        <Icon className="accent" />
        <h2 id={headingId} className="grow truncate">
          {heading}
        </h2>
        {tools}
        <Button look="quiet" shortcut={ESCAPE} onClick={stopTurn}>
          Stop turn
        </Button>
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

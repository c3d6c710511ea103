import type { LucideIcon } from 'lucide-react'
import { type ComponentProps, type ReactNode, useEffect, useId } from 'react'
import { focusComposer, isFocusIdle } from '../composer/focus'
import { stopTurn } from '../conversation/store'
import { Button } from '../ui/button'
import { ESCAPE } from '../ui/keys'

interface PromptFrameProps extends ComponentProps<'section'> {
  icon: LucideIcon
  heading: ReactNode
  tools?: ReactNode
}

export function PromptFrame({ icon: Icon, heading, tools, children, ...rest }: PromptFrameProps): ReactNode {
  const headingId = useId()
  useEffect(() => handFocusBack, [])
  return (
    <section className="prompt" role="dialog" aria-labelledby={headingId} tabIndex={-1} {...rest}>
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

function handFocusBack(): void {
  if (isFocusIdle()) focusComposer()
}

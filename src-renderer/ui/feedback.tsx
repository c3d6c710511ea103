import { CircleAlert, Info, LoaderCircle, type LucideIcon, TriangleAlert } from 'lucide-react'
import type { MouseEvent, ReactNode } from 'react'
import { Button } from './button'
import './feedback.css'

const TONE_ICONS = { info: Info, warn: TriangleAlert, bad: CircleAlert }

interface CalloutProps {
  tone: keyof typeof TONE_ICONS
  actions?: ReactNode
  children: ReactNode
}

export function Callout({ tone, actions, children }: CalloutProps): ReactNode {
  const Icon = TONE_ICONS[tone]
  return (
    <div className="callout" data-tone={tone} role={tone === 'bad' ? 'alert' : 'status'}>
      <Icon />
      <div className="stack grow">
        <div className="verbatim">{children}</div>
        {actions && <div className="row">{actions}</div>}
      </div>
    </div>
  )
}

interface PlaceholderProps {
  icon: LucideIcon
  title: string
  action?: ReactNode
  children: ReactNode
}

/** Fills a space that has nothing to show, and says what to do next. */
export function Placeholder({ icon: Icon, title, action, children }: PlaceholderProps): ReactNode {
  return (
    <div className="placeholder">
      <Icon />
      <h2>{title}</h2>
      <p>{children}</p>
      {action}
    </div>
  )
}

export function Failed({ title, error, retry }: { title: string; error: string; retry(): void }): ReactNode {
  function tryAgain({ currentTarget }: MouseEvent): void {
    // The button is about to go, so the pane or the dialog around it keeps the keyboard's place.
    currentTarget.parentElement?.closest<HTMLElement>('[tabindex]')?.focus()
    retry()
  }

  return (
    <Placeholder icon={CircleAlert} title={title} action={<Button onClick={tryAgain}>Try again</Button>}>
      <span role="alert">{error}</span>
    </Placeholder>
  )
}

export function Spinner(): ReactNode {
  return <LoaderCircle className="spin accent" />
}

export function Loading({ children }: { children: string }): ReactNode {
  return (
    <p className="loading row hint" role="status">
      <Spinner />
      {children}
    </p>
  )
}

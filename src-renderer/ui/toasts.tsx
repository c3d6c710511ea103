import { CircleAlert, Info, X } from 'lucide-react'
import type { ReactNode } from 'react'
import { IconButton } from './button'
import { dismissError, useErrors } from './errors'
import { dismissNews, useNews } from './news'
import './feedback.css'

export function Toasts({ children }: { children: ReactNode }): ReactNode {
  const errors = useErrors((state) => state.messages)
  const news = useNews((state) => state.message)
  return (
    <div className="toasts stack" aria-live="assertive">
      {errors.map((message) => (
        <Toast key={message} role="alert" message={message} onDismiss={() => dismissError(message)} />
      ))}
      {news !== null && <Toast role="status" message={news} onDismiss={dismissNews} />}
      {children}
    </div>
  )
}

function Toast(props: { role: 'alert' | 'status'; message: string; onDismiss(): void }): ReactNode {
  return (
    <div className="toast row" role={props.role}>
      {props.role === 'alert' ? <CircleAlert className="bad" /> : <Info className="accent" />}
      <p className="grow verbatim">{props.message}</p>
      <IconButton icon={X} label="Dismiss" onClick={props.onDismiss} />
    </div>
  )
}

import { CircleAlert, X } from 'lucide-react'
import type { ReactNode } from 'react'
import { IconButton } from './button'
import { dismissError, useErrors } from './errors'
import './feedback.css'

export function Toasts(): ReactNode {
  const messages = useErrors((state) => state.messages)
  return (
    <div className="toasts stack" aria-live="assertive">
      {messages.map((message) => (
        <div key={message} className="toast row" role="alert">
          <CircleAlert className="bad" />
          <p className="grow verbatim">{message}</p>
          <IconButton icon={X} label="Dismiss" onClick={() => dismissError(message)} />
        </div>
      ))}
    </div>
  )
}

import { ArrowLeft } from 'lucide-react'
import type { ReactNode } from 'react'
import { IconButton } from '../ui/button'
import { openProcesses } from './store'

interface PageHeaderProps {
  title: string
  /** The process to go back to, in place of the list. */
  backTo?: string
  children?: ReactNode
}

export function PageHeader({ title, backTo, children }: PageHeaderProps): ReactNode {
  return (
    <header className="row process-header">
      <IconButton
        icon={ArrowLeft}
        label={`Back to ${backTo ?? 'processes'}`}
        // The control that led here is gone, and the keyboard would start over at the sidebar.
        autoFocus={
          document.activeElement === document.body || document.activeElement?.closest('main') !== null
        }
        data-default-focus
        onClick={() => openProcesses(backTo)}
      />
      <h1 className="truncate" title={title}>
        {title}
      </h1>
      {children}
    </header>
  )
}

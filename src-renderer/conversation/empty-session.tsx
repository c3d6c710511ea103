import { MessageSquare } from 'lucide-react'
import type { ReactNode } from 'react'
import { Placeholder } from '../ui/feedback'

const HINTS = (
  <dl className="start-hints">
    <dt>
      <kbd>@</kbd>
    </dt>
    <dd>Mention a file or a folder</dd>
    <dt>
      <kbd>/</kbd>
    </dt>
    <dd>Run a command or a process</dd>
    <dt>
      <kbd>Esc</kbd>
    </dt>
    <dd>Stop at any time</dd>
  </dl>
)

export function EmptySession({ workspaceName }: { workspaceName: string }): ReactNode {
  return (
    <Placeholder icon={MessageSquare} title={`What shall we do in ${workspaceName}?`} action={HINTS}>
      Ask a question or describe a change. You see each step as it happens, and can undo the changes.
    </Placeholder>
  )
}

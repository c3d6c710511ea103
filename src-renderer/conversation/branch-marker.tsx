import type { Branch } from '@shared/history'
import { GitBranch } from 'lucide-react'
import type { ReactNode } from 'react'
import { counted } from '@shared/words'
import { ask } from '../sessions/actions'
import { Button } from '../ui/button'
import { moment } from '../ui/format'
import { useConversation } from './store'

/** Stands where another branch parts from the current one. */
export function BranchMarker({ branch }: { branch: Branch }): ReactNode {
  const { head, title, messages, updated_at } = branch

  function askToSwitch(): void {
    const session = useConversation.getState().view?.session
    if (session) ask({ type: 'switch-branch', session, head })
  }

  return (
    <div className="branch-marker row hint" role="group" aria-label={`Other branch: ${title}`}>
      <GitBranch />
      <span className="truncate" title={title}>
        Another branch parts here{title && `: “${title}”`}
      </span>
      <span className="branch-size">
        {counted(messages, 'message')} · {moment(updated_at)}
      </span>
      <Button look="quiet" onClick={askToSwitch}>
        Switch to it
      </Button>
    </div>
  )
}

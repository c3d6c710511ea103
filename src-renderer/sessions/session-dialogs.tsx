import type { Session } from '@shared/sessions'
import { type ReactNode, useState } from 'react'
import { AuditDialog } from '../audit/audit-dialog'
import { call } from '../client/call'
import { ActionDialog } from '../ui/action-dialog'
import { ask, deleteSession, renameSession, titleOf, useSessionQuestion } from './actions'

const close = (): void => ask(null)

export function SessionDialogs(): ReactNode {
  const question = useSessionQuestion((state) => state.question)
  switch (question?.type) {
    case 'rename':
      return <RenameDialog session={question.session} />
    case 'delete':
      return <DeleteDialog session={question.session} />
    case 'audit':
      return <AuditDialog session={question.session} onClose={close} />
    case 'switch-branch':
      return <SwitchBranchDialog {...question} />
    case undefined:
      return null
  }
}

function RenameDialog({ session }: { session: Session }): ReactNode {
  const [title, setTitle] = useState(session.title)
  return (
    <ActionDialog
      title="Rename the session"
      verb="Rename"
      disabled={title.trim() === ''}
      action={() => renameSession(session, title)}
      onClose={close}
    >
      <input
        className="input"
        aria-label="Title"
        dir="auto"
        maxLength={200}
        data-first-focus
        value={title}
        onChange={(event) => setTitle(event.target.value)}
        onFocus={(event) => event.target.select()}
      />
    </ActionDialog>
  )
}

function DeleteDialog({ session }: { session: Session }): ReactNode {
  return (
    <ActionDialog
      title="Delete this session?"
      verb="Delete"
      look="danger"
      action={() => deleteSession(session)}
      onClose={close}
    >
      <h3 className="verbatim">{titleOf(session)}</h3>
      <p>
        It goes for good, with all its branches and the tasks that it started. Your files stay as they are,
        and this session’s changes to them can no longer be undone.
      </p>
    </ActionDialog>
  )
}

function SwitchBranchDialog(props: {
  session: Session
  head: number
  afterwards?(): Promise<void>
}): ReactNode {
  async function switchBranch(): Promise<void> {
    await call('sessions.switch_branch', { session_id: props.session.id, head: props.head })
    await props.afterwards?.()
  }

  return (
    <ActionDialog title="Switch to the other branch?" verb="Switch" action={switchBranch} onClose={close}>
      <p>
        {props.afterwards && 'That message is on a branch that was rewound. '}The conversation will go on from
        the other branch. The current one is kept, so you can switch back.
      </p>
      <p>Files are not touched. To change them too, undo or redo their changes.</p>
    </ActionDialog>
  )
}

import type { UserBody } from '@shared/messages'
import type { Session } from '@shared/sessions'
import { Files, GitFork, History, MessageSquare, Pencil, Rewind } from 'lucide-react'
import type { ReactNode } from 'react'
import { IconButton } from '../ui/button'
import { CopyButton } from '../ui/copy-button'
import { showError } from '../ui/errors'
import { Menu, MenuAction } from '../ui/menu'
import { showNews } from '../ui/news'
import { editMessage } from './edit-message'
import { forkBefore, rewind, rewindFiles } from './rewind'
import { isWorking, useConversation } from './store'

const BUSY = 'Not while a turn is running. Stop it or wait for its end, then go back.'

export function MessageActions({ seq, body }: { seq: number; body: UserBody }): ReactNode {
  const working = useConversation(isWorking)
  const blocked = working ? { 'aria-disabled': true, title: BUSY } : {}

  const act = (action: (session: Session) => unknown) => async (): Promise<void> => {
    const state = useConversation.getState()
    if (isWorking(state)) return showNews(BUSY)
    try {
      if (state.view) await action(state.view.session)
    } catch (error) {
      showError(error)
    }
  }

  const rewindButton = (
    <IconButton icon={Rewind} label="Rewind" {...blocked} onClick={() => working && showNews(BUSY)} />
  )
  return (
    <div className="message-actions">
      {body.text !== '' && <CopyButton label="Copy your message" text={body.text} />}
      <IconButton
        icon={Pencil}
        label="Edit and send again"
        {...blocked}
        onClick={act((session) => editMessage(session, seq, body))}
      />
      {working ? (
        rewindButton
      ) : (
        <Menu trigger={rewindButton} align="end" heading="Rewind to before this message">
          <MenuAction
            icon={History}
            detail="You see first which files go back"
            onSelect={act((session) => rewind(session, seq, true))}
          >
            Files and conversation
          </MenuAction>
          <MenuAction
            icon={MessageSquare}
            detail="Files stay. What follows is kept as a branch"
            onSelect={act((session) => rewind(session, seq, false))}
          >
            Conversation only
          </MenuAction>
          <MenuAction icon={Files} detail="The conversation stays" onSelect={act(() => rewindFiles(seq))}>
            Files only
          </MenuAction>
        </Menu>
      )}
      <IconButton
        icon={GitFork}
        label="Fork from here"
        {...blocked}
        onClick={act((session) => forkBefore(session, seq, body))}
      />
    </div>
  )
}

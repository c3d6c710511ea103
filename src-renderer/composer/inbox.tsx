import type { UserBody } from '@shared/messages'
import type { InboxItem } from '@shared/sessions'
import { Clock, Pencil, X } from 'lucide-react'
import type { KeyboardEvent, ReactNode } from 'react'
import { counted } from '@shared/words'
import { hasPrompt, useConversation } from '../conversation/store'
import { IconButton } from '../ui/button'
import { useWaitingEdit, withdraw } from './waiting'
import { WaitingEditor } from './waiting-editor'
import './inbox.css'

export function Inbox({ sessionId }: { sessionId: string }): ReactNode {
  const inbox = useConversation((state) => state.view?.inbox)
  if (!inbox?.length) return null
  return (
    <section className="inbox" aria-label="Waiting messages">
      <p className="row hint">
        <Clock /> Waits for the next step
      </p>
      <ul>
        {inbox.map((item) => (
          <li key={item.id} className="row">
            <Waiting sessionId={sessionId} {...item} />
          </li>
        ))}
      </ul>
    </section>
  )
}

function Waiting({ sessionId, id, body }: InboxItem & { sessionId: string }): ReactNode {
  const isEdited = useWaitingEdit((state) => state.id === id)
  // Shift+Tab must lead from the box straight to a prompt. Alt+↑ still reaches a message.
  const isAsked = useConversation(hasPrompt)
  if (body.role !== 'user') return <p className="grow verbatim hint">{body.text}</p>
  if (isEdited) return <WaitingEditor sessionId={sessionId} id={id} before={body.text} />
  const described = { 'aria-describedby': `waiting-${id}`, tabIndex: isAsked ? -1 : undefined }
  return (
    <>
      <div id={`waiting-${id}`} className="grow">
        <p className="verbatim" dir="auto" title={isAsked ? body.text : undefined}>
          {body.text}
        </p>
        <p className="hint">{partsInWords(body)}</p>
      </div>
      <IconButton icon={Pencil} label="Edit" {...described} onClick={() => useWaitingEdit.setState({ id })} />
      <IconButton icon={X} label="Withdraw" {...described} onClick={() => void withdraw(sessionId, id)} />
    </>
  )
}

function partsInWords({ images, files = [] }: UserBody): string {
  const parts = [
    ...(images.length > 0 ? [counted(images.length, 'image')] : []),
    ...files.map(({ name }) => name),
  ]
  return parts.length > 0 ? `With ${parts.join(', ')}` : ''
}

/** True where the key was Alt+↑, and a message waits. */
export function editLastOnKey(event: KeyboardEvent): boolean {
  if (event.key !== 'ArrowUp' || !event.altKey || event.nativeEvent.isComposing) return false
  const last = useConversation.getState().view?.inbox.findLast(({ body }) => body.role === 'user')
  if (!last) return false
  event.preventDefault()
  useWaitingEdit.setState({ id: last.id })
  return true
}

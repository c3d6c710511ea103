import { type KeyboardEvent, type ReactNode, useEffect, useEffectEvent, useRef, useState } from 'react'
import { messageOf } from '@shared/words'
import { call, hasCode } from '../client/call'
import { useConversation } from '../conversation/store'
import { announce } from '../ui/announce'
import { Button } from '../ui/button'
import { ESCAPE } from '../ui/keys'
import { focusComposer, isFocusIdle, sendOnEnter } from './focus'
import { editDraft } from './store'
import { keepEdit, useWaitingEdit, withdraw } from './waiting'

const TOO_LATE = 'The message went to the model before your edit was saved.'

interface WaitingEditorProps {
  sessionId: string
  id: number
  before: string
}

/** The message goes on waiting meanwhile, so it may be delivered from under the editor. */
export function WaitingEditor({ sessionId, id, before }: WaitingEditorProps): ReactNode {
  const [text, setText] = useState(before)
  const [error, setError] = useState<string>()
  const box = useRef<HTMLTextAreaElement>(null)
  /** Whoever sets it sees to what becomes of the text. */
  const isDecided = useRef(false)

  const onGone = useEffectEvent(() => {
    if (useWaitingEdit.getState().id === id) useWaitingEdit.setState({ id: null })
    if (isFocusIdle()) focusComposer()
    if (isDecided.current) return
    const { sessionId: shown, view } = useConversation.getState()
    const isDelivered = shown === sessionId && view !== null && !view.inbox.some((item) => item.id === id)
    if (text !== before) keepEdit(sessionId, text, isDelivered ? TOO_LATE : 'Your edit was not saved.')
    else if (isDelivered) editDraft(sessionId, { note: 'The message has gone to the model as it was.' })
  })
  useEffect(() => {
    box.current?.focus()
    box.current?.setSelectionRange(box.current.value.length, box.current.value.length)
    return () => onGone()
  }, [])

  function close(): void {
    isDecided.current = true
    if (!box.current) return
    useWaitingEdit.setState({ id: null })
    focusComposer()
  }

  async function save(): Promise<void> {
    if (isDecided.current) return
    if (text === before) return close()
    isDecided.current = true
    try {
      await call('inbox.edit', { session_id: sessionId, id, text })
      announce('The waiting message is changed.')
    } catch (failure) {
      const isLate = hasCode(failure, 'not_found')
      if (!isLate && box.current) {
        isDecided.current = false
        return setError(messageOf(failure))
      }
      keepEdit(sessionId, text, isLate ? TOO_LATE : `Your edit was not saved. ${messageOf(failure)}`)
    }
    close()
  }

  async function giveUp(): Promise<void> {
    close()
    const isWithdrawn = await withdraw(sessionId, id)
    if (!isWithdrawn && text !== before) keepEdit(sessionId, text, 'The message was not withdrawn.')
  }

  function closeOnEscape(event: KeyboardEvent): void {
    if (!ESCAPE.matches(event.nativeEvent)) return
    event.preventDefault()
    close()
  }

  return (
    <div className="waiting-editor grow" onKeyDown={closeOnEscape}>
      <textarea
        ref={box}
        aria-label="Waiting text"
        dir="auto"
        value={text}
        onChange={({ target }) => isDecided.current || setText(target.value)}
        onKeyDown={(event) => sendOnEnter(event, () => void save())}
      />
      {error && (
        <p className="bad" role="alert">
          {error}
        </p>
      )}
      <div className="row">
        <Button look="primary" onClick={() => void save()}>
          Save
        </Button>
        <Button onClick={close}>Cancel</Button>
        <span className="grow" />
        <Button look="quiet" onClick={() => void giveUp()}>
          Withdraw
        </Button>
      </div>
    </div>
  )
}

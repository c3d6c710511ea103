import { type ReactNode, useEffect, useRef } from 'react'
import { draftOf, editDraft, useDrafts } from '../composer/store'
import { Button } from '../ui/button'
import { MAX_REASON_CHARS } from './deny-form'

interface UnsentMessageProps {
  sessionId: string
  deniesAll: boolean
  onDeny(reason: string, onTaken: () => void): void
}

/** Says why a shortcut did not approve, and how to go on. */
export function UnsentMessage({ sessionId, deniesAll, onDeny }: UnsentMessageProps): ReactNode {
  const text = useDrafts(({ drafts }) => drafts[sessionId]?.text ?? '')
  const note = useRef<HTMLDivElement>(null)
  useEffect(() => {
    note.current?.scrollIntoView({ block: 'nearest' })
  }, [])

  function clearSentText(): void {
    editDraft(sessionId, { text: draftOf(sessionId).text.replace(text, '') })
  }

  return (
    <div ref={note} className="unsent-message row">
      <p className="grow" role="alert">
        Not approved, as your message is unsent. Shift+Tab leads from it to these buttons.
      </p>
      {text.trim() !== '' && text.length <= MAX_REASON_CHARS && (
        <Button onClick={() => onDeny(text.trim(), clearSentText)}>
          {deniesAll ? 'Deny all' : 'Deny'} with my message
        </Button>
      )}
    </div>
  )
}

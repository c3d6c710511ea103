import type { UserBody } from '@shared/messages'
import type { Session } from '@shared/sessions'
import { type KeyboardEvent, type ReactNode, useState } from 'react'
import { create } from 'zustand'
import { AttachButton, Attachments, pasteFiles } from '../composer/attachments'
import { canSend } from '../composer/send'
import { editDraft, EMPTY_DRAFT, NO_CONTENT, useDrafts } from '../composer/store'
import { Button } from '../ui/button'
import { Callout } from '../ui/feedback'
import { isSubmitKey } from '../ui/keys'
import { Modal } from '../ui/modal'
import { useRequest } from '../ui/use-request'
import { sendAgain } from './rewind'

const DRAFT_KEY = 'edited message'

interface Edited {
  session: Session
  seq: number
}

const useEdited = create<{ edited: Edited | null; isOpen: boolean }>(() => ({ edited: null, isOpen: false }))

export function editMessage(session: Session, seq: number, { text, images, files = [] }: UserBody): void {
  if (useEdited.getState().edited?.seq !== seq) editDraft(DRAFT_KEY, { text, images, files, error: null })
  useEdited.setState({ edited: { session, seq }, isOpen: true })
}

/** A stray Esc must not cost the edit, so it is there again the next time. */
function putAside(): void {
  useEdited.setState({ isOpen: false })
}

function close(): void {
  useEdited.setState({ edited: null, isOpen: false })
  editDraft(DRAFT_KEY, NO_CONTENT)
}

export function EditMessageDialog(): ReactNode {
  const { edited, isOpen } = useEdited()
  return isOpen && edited && <Editor {...edited} />
}

/** Nothing is rewound until the message is sent. */
function Editor({ session, seq }: Edited): ReactNode {
  const draft = useDrafts((state) => state.drafts[DRAFT_KEY] ?? EMPTY_DRAFT)
  const [withFiles, setWithFiles] = useState(true)
  const { run, pending, error } = useRequest<void>()
  const problem = draft.error ?? error

  function send(): void {
    if (pending || !canSend(draft)) return
    run(async () => {
      if (await sendAgain(session, seq, draft, withFiles)) close()
    })
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (!isSubmitKey(event.nativeEvent)) return
    event.preventDefault()
    send()
  }

  return (
    <Modal title="Edit and send again" size="form" onClose={putAside}>
      <div className="modal-body stack">
        <div className="composer-box">
          <Attachments draftKey={DRAFT_KEY} />
          <textarea
            aria-label="Edited text"
            dir="auto"
            data-first-focus
            value={draft.text}
            onChange={(event) => editDraft(DRAFT_KEY, { text: event.target.value, error: null })}
            onKeyDown={onKeyDown}
            onPaste={(event) => pasteFiles(DRAFT_KEY, event)}
          />
          <div className="composer-actions row">
            <AttachButton draftKey={DRAFT_KEY} />
          </div>
        </div>
        <label className="row">
          <input type="checkbox" checked={withFiles} onChange={() => setWithFiles(!withFiles)} />
          Rewind the files too, after a preview
        </label>
        {problem && <Callout tone="bad">{problem}</Callout>}
      </div>
      <footer className="modal-footer row">
        <span className="grow hint">The old message and what followed are kept as a branch.</span>
        <Button onClick={close}>Cancel</Button>
        <Button look="primary" disabled={!canSend(draft)} aria-disabled={pending} onClick={send}>
          Send again
        </Button>
      </footer>
    </Modal>
  )
}

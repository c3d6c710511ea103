import type { PermissionMode } from '@shared/permissions'
import { ListChecks, X } from 'lucide-react'
import { type ReactNode, useEffect, useMemo, useState } from 'react'
import { call } from '../client/call'
import { focusComposer } from '../composer/focus'
import { sendMessage } from '../composer/send'
import { isWorking, useConversation } from '../conversation/store'
import { announce } from '../ui/announce'
import { Button, IconButton } from '../ui/button'
import { showError } from '../ui/errors'
import { proposedPlan } from './proposal'
import './planning.css'

const ACCEPTED = 'I accept the plan. Carry it out.'

/** In read-only mode, one click takes the model's plan to a mode in which it can be carried out. */
export function PlanOffer(): ReactNode {
  const sessionId = useConversation((state) => state.sessionId)
  const messages = useConversation((state) =>
    state.view?.session.permission_mode === 'read-only' && !isWorking(state)
      ? state.view.messages
      : undefined,
  )
  const plan = useMemo(() => messages && proposedPlan(messages.items), [messages])
  return sessionId !== null && plan !== undefined && <Offer key={plan} sessionId={sessionId} />
}

function Offer({ sessionId }: { sessionId: string }): ReactNode {
  const [isOpen, setOpen] = useState(true)
  useEffect(() => announce('Loom proposes a plan. You can accept it above the message box.'), [])

  function close(): void {
    setOpen(false)
    focusComposer()
  }

  async function accept(permission_mode: PermissionMode): Promise<void> {
    close()
    try {
      await call('sessions.update', { session_id: sessionId, permission_mode })
      await sendMessage(sessionId, { text: ACCEPTED, images: [], files: [] })
    } catch (error) {
      setOpen(true)
      showError(error)
    }
  }

  if (!isOpen) return null
  return (
    <section className="plan-offer row" aria-label="Proposed plan">
      <ListChecks className="accent" />
      <p className="grow">
        Carry out this plan?
        <br />
        <span className="hint">Or write what to change.</span>
      </p>
      <div className="row">
        <Button look="primary" title="Switches to Auto-edit, and starts" onClick={() => accept('auto-edit')}>
          Accept plan, auto-edit
        </Button>
        <Button title="Switches to Ask, and starts" onClick={() => accept('ask')}>
          Accept, ask for each edit
        </Button>
        <IconButton icon={X} label="Keep planning" onClick={close} />
      </div>
    </section>
  )
}

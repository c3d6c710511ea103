import { awaitsTrust } from '@shared/permissions'
import { TriangleAlert } from 'lucide-react'
import type { ReactNode } from 'react'
import { focusComposer } from '../composer/focus'
import { hasPrompt, useConversation } from '../conversation/store'
import { Button } from '../ui/button'
import { showError } from '../ui/errors'
import { Callout } from '../ui/feedback'
import { putOffTrust, reviewTrust, useTrust } from './store'
import { lookOf } from './trust-state'

/** It only leads to the dialog, which therefore never opens under the user's hands. */
export function TrustNotice(): ReactNode {
  const trust = useTrust((state) => state.trust)
  const isPutOff = useTrust(({ putOff }) => trust !== null && putOff[trust.workspace] === trust.digest)
  // An approval needs the room.
  const isAsking = useConversation(hasPrompt)
  if (!trust || !awaitsTrust(trust)) return null
  const review = (): void => void reviewTrust(trust.workspace).catch(showError)

  if (isPutOff || isAsking) {
    return (
      <button className="dock-line row hint" onClick={review}>
        <TriangleAlert className="warn" />
        <span className="truncate">
          This workspace’s {trust.servers_wait ? 'MCP servers' : 'settings'} are ignored. Review them…
        </span>
      </button>
    )
  }
  const actions = (
    <>
      <Button onClick={review}>Review…</Button>
      <Button
        look="quiet"
        onClick={() => {
          putOffTrust(trust)
          focusComposer()
        }}
      >
        Not now
      </Button>
    </>
  )
  return (
    <Callout tone="warn" actions={actions}>
      {lookOf(trust).detail}
    </Callout>
  )
}

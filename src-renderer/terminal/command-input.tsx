import type { Question } from '@shared/prompts'
import { Keyboard } from 'lucide-react'
import type { ReactNode } from 'react'
import { useShown } from '../conversation/shown'
import { Button } from '../ui/button'
import { CommandLine } from './command-line'
import { useTyping } from './use-typing'

/** In a running command's card, for a prompt that Loom has not noticed. One that it has is answered in the dock. */
export function CommandInput({ sessionId, callId }: { sessionId: string; callId: string }): ReactNode {
  const { isTyping, setTyping, opener, leave } = useTyping()
  const question = useShown(({ view }) =>
    view?.live.prompts.find(
      (prompt): prompt is Question =>
        prompt.type === 'question' &&
        prompt.call_id === callId &&
        (prompt.source?.session_id ?? sessionId) === sessionId,
    ),
  )
  if (question && !isTyping) return null
  return (
    <div className="command-input">
      <Button
        ref={opener}
        look="quiet"
        icon={Keyboard}
        aria-expanded={isTyping}
        onClick={() => setTyping(!isTyping)}
      >
        Type to it
      </Button>
      {isTyping && (
        <CommandLine
          sessionId={sessionId}
          id={callId}
          hidden={question?.command?.hidden}
          takesFocus
          onLeave={leave}
        />
      )}
    </div>
  )
}

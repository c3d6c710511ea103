import type { Question } from '@shared/prompts'
import { SquareTerminal } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { type DockedProps, PromptFrame } from '../approvals/prompt-frame'
import { isFocusIdle, wasJustComposing } from '../composer/focus'
import { Output } from '../conversation/output'
import { Revealed } from '../ui/revealed'
import { useArmed } from '../ui/use-armed'
import { CommandLine } from './command-line'

/** A running command waits for input. */
export function CommandQuestion({
  sessionId,
  question,
  isHeld,
  tools,
}: DockedProps & { question: Question }): ReactNode {
  const { id, call_id, source, command } = question
  // A password that went to the message box instead would be sent to the model.
  const [takesFocus] = useState(() => isFocusIdle() && (command?.hidden === true || !wasJustComposing()))
  // An empty line is an answer here, and often means yes.
  const armed = useArmed(id) && !isHeld
  if (!command) return null
  return (
    <PromptFrame
      icon={SquareTerminal}
      heading="A command waits for your input"
      from={source?.label}
      tools={tools}
    >
      <div className="command-question">
        <code className="truncate" title={command.text}>
          $ <Revealed text={command.text} />
        </code>
        {command.output !== '' && <Output text={command.output} tail />}
      </div>
      <footer>
        <CommandLine
          sessionId={source?.session_id ?? sessionId}
          id={call_id}
          hidden={command.hidden}
          takesFocus={takesFocus}
          isHeld={!armed}
        />
      </footer>
    </PromptFrame>
  )
}

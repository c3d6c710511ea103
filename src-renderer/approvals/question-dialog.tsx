import type { Question } from '@shared/prompts'
import { MessageCircleQuestion } from 'lucide-react'
import { type KeyboardEvent, type ReactNode, useEffect, useRef, useState } from 'react'
import { call } from '../client/call'
import { isFocusIdle, wasJustComposing } from '../composer/focus'
import { Button } from '../ui/button'
import { Callout } from '../ui/feedback'
import { isSubmitKey } from '../ui/keys'
import { Markdown } from '../ui/markdown/markdown'
import { Revealed } from '../ui/revealed'
import { tabStopIfScrolling } from '../ui/tab-stop'
import { useArmed } from '../ui/use-armed'
import { useRequest } from '../ui/use-request'
import { type DockedProps, PromptFrame } from './prompt-frame'

const ARROW_STEPS = new Map([
  ['ArrowUp', -1],
  ['ArrowDown', 1],
])

export function QuestionDialog({
  sessionId,
  question,
  isHeld,
  tools,
}: DockedProps & { question: Question }): ReactNode {
  const { id, options } = question
  const [text, setText] = useState('')
  const box = useRef<HTMLTextAreaElement>(null)
  const request = useRequest<object>()
  const armed = useArmed(id) && !isHeld

  // The focus goes to the empty box and never to a choice, so that a stray Enter answers nothing.
  useEffect(() => {
    if (isFocusIdle() && !wasJustComposing()) box.current?.focus()
  }, [])

  function send(answer: string): void {
    if (isHeld || answer.trim() === '' || request.pending || request.value) return
    request.run(() => call('sessions.answer', { session_id: sessionId, id, answer }))
  }

  function onBoxKeyDown(event: KeyboardEvent): void {
    // Once there is text, the arrows belong to the caret.
    if (text !== '' && ARROW_STEPS.has(event.key)) event.stopPropagation()
    if (!isSubmitKey(event.nativeEvent)) return
    event.preventDefault()
    send(text)
  }

  return (
    <PromptFrame
      icon={MessageCircleQuestion}
      heading="A question for you"
      from={question.source?.label}
      tools={tools}
      onKeyDown={moveByArrow}
    >
      <div ref={tabStopIfScrolling} className="question stack">
        {/* One that no call asks is a task's own, and quotes a failure word for word. */}
        {question.call_id === '' ? (
          <p className="verbatim">
            <Revealed text={question.question} />
          </p>
        ) : (
          <Markdown text={question.question} />
        )}
        {options.length > 0 && (
          <div className="choices" role="group" aria-label="Choices">
            {options.map((option, index) => (
              <button
                key={index}
                className="list-item verbatim"
                data-answer
                disabled={!armed}
                onClick={() => send(option)}
              >
                {option}
              </button>
            ))}
          </div>
        )}
      </div>
      <footer className="stack">
        {request.error && <Callout tone="bad">{request.error}</Callout>}
        <div className="row">
          <textarea
            ref={box}
            className="input"
            data-answer
            aria-label="Your answer"
            placeholder={options.length > 0 ? 'Choose with ↑ ↓, or type your own answer' : 'Type your answer'}
            value={text}
            onChange={(event) => setText(event.target.value)}
            onKeyDown={onBoxKeyDown}
          />
          <Button look="primary" disabled={isHeld || text.trim() === ''} onClick={() => send(text)}>
            Answer <kbd aria-hidden>↵</kbd>
          </Button>
        </div>
      </footer>
    </PromptFrame>
  )
}

function moveByArrow(event: KeyboardEvent<HTMLElement>): void {
  const step = ARROW_STEPS.get(event.key)
  if (step === undefined) return
  event.preventDefault()
  const answers = [...event.currentTarget.querySelectorAll<HTMLElement>('[data-answer]')]
  const current = answers.findIndex((answer) => answer === event.target)
  answers.at((current + step) % answers.length)?.focus()
}

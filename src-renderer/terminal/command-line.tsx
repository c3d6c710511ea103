import type { Input } from '@shared/contract'
import type { InputKey } from '@shared/terminals'
import { Eye, EyeOff } from 'lucide-react'
import { type ClipboardEvent, type KeyboardEvent, type ReactNode, useEffect, useRef, useState } from 'react'
import { call } from '../client/call'
import { announce } from '../ui/announce'
import { Button, IconButton } from '../ui/button'
import { Callout } from '../ui/feedback'
import { ESCAPE, isSubmitKey, shortcutOf } from '../ui/keys'
import { useRequest } from '../ui/use-request'
import './command-line.css'

const END = shortcutOf({ key: 'D', with: 'control' })
const INTERRUPT = shortcutOf({ key: 'C', with: 'control' })
const SENT = { end: 'Ended the input.', interrupt: 'Interrupted the command.', line: 'Sent to the command.' }

interface CommandLineProps {
  sessionId: string
  /** Of the call, or of the job. */
  id: string
  /** The command asks for a secret. */
  hidden?: boolean
  takesFocus: boolean
  /** It has only just appeared, so an Enter on the empty line is not meant for it. */
  isHeld?: boolean
  onFocus?(): void
  /** Esc was pressed in it. */
  onLeave?(): void
}

/** One line to a running command, with Ctrl+D and Ctrl+C. What is typed lives only here, until it is sent. */
export function CommandLine(props: CommandLineProps): ReactNode {
  const { sessionId, id, hidden = false, takesFocus, isHeld = false, onFocus, onLeave } = props
  const [line, setLine] = useState('')
  const [choice, setChoice] = useState<boolean | null>(null)
  const box = useRef<HTMLInputElement>(null)
  const request = useRequest<void>()
  const isMasked = choice ?? hidden

  useEffect(() => {
    if (takesFocus && !box.current?.closest('.command-line')?.contains(document.activeElement))
      box.current?.focus()
  }, [takesFocus])

  function send(key?: InputKey): void {
    if ((isHeld && !key && line === '') || request.pending) return
    const what: Partial<Input<'input.send'>> = key ? { key } : { line, hidden: hidden || isMasked }
    if (!key) setLine('')
    request.run(async () => {
      await call('input.send', { session_id: sessionId, id, ...what }).catch((error: unknown) => {
        if (!key) setLine((typed) => line + typed)
        throw error
      })
      setChoice(null)
      announce(SENT[key ?? 'line'])
    })
  }

  function onKeyDown({ nativeEvent: event, currentTarget }: KeyboardEvent<HTMLInputElement>): void {
    const hasSelection = currentTarget.selectionStart !== currentTarget.selectionEnd
    if (event.repeat) return
    if (isSubmitKey(event)) send()
    else if (END.matches(event) && line === '') send('end')
    else if (INTERRUPT.matches(event) && !hasSelection) send('interrupt')
    else if (ESCAPE.matches(event) && onLeave) onLeave()
    else return
    event.preventDefault()
  }

  /** The box would join the lines with spaces. */
  function onPaste(event: ClipboardEvent): void {
    if (!/[\r\n]/.test(event.clipboardData.getData('text').trim())) return
    event.preventDefault()
    request.run(() => Promise.reject(new Error('Paste one line at a time.')))
  }

  return (
    <div className="command-line" onFocus={onFocus}>
      {/* The box comes last, so that Shift+Tab from the message box leads into it. */}
      <div className="command-keys row">
        <span className="hint">
          {hidden || isMasked
            ? 'Not stored, and not sent to the model.'
            : 'The model sees what the command shows.'}
        </span>
        <div className="row">
          <Button look="quiet" shortcut={END} onClick={() => send('end')}>
            End input
          </Button>
          <Button look="quiet" shortcut={INTERRUPT} onClick={() => send('interrupt')}>
            Interrupt
          </Button>
        </div>
      </div>
      <div className="row">
        <IconButton
          icon={isMasked ? EyeOff : Eye}
          label="Hide what I type"
          aria-pressed={isMasked}
          onClick={() => setChoice(!isMasked)}
        />
        <input
          ref={box}
          className="input mono"
          type={isMasked ? 'password' : 'text'}
          aria-label={isMasked ? 'Hidden input for the command' : 'Input for the command'}
          placeholder={isMasked ? 'Hidden' : 'Type a line'}
          autoComplete="off"
          spellCheck={false}
          value={line}
          onChange={(event) => setLine(event.target.value)}
          onKeyDown={onKeyDown}
          onPaste={onPaste}
        />
        <Button look="primary" tabIndex={-1} disabled={isHeld && line === ''} onClick={() => send()}>
          Send <kbd aria-hidden>↵</kbd>
        </Button>
      </div>
      {request.error && <Callout tone="bad">{request.error}</Callout>}
    </div>
  )
}

import type { ReactNode } from 'react'
import { CopyButton } from '../ui/copy-button'
import { Revealed } from '../ui/revealed'
import './card.css'

const SHORT_COMMAND_CHARS = 40

interface OutputProps {
  text: string
  /** Starts at the end and follows it, which is where a command says how it went. */
  tail?: boolean
  /** What it is, for its copy button. */
  noun?: string
}

export function Output({ text, tail = false, noun = 'output' }: OutputProps): ReactNode {
  const shown = text.replace(/^\n+/, '').trimEnd()
  return (
    <div className="copyable">
      <div className="output" data-tail={tail} role="group" aria-label={`The ${noun}`} tabIndex={0}>
        <pre className="verbatim">{shown}</pre>
      </div>
      <CopyButton label={`Copy the ${noun}`} text={shown} />
    </div>
  )
}

/** A card's line has room for all of such a command. */
export function isShort(command: string): boolean {
  return command.length <= SHORT_COMMAND_CHARS && !command.trim().includes('\n')
}

export function CommandText({ command, tail = false }: { command: string; tail?: boolean }): ReactNode {
  return (
    <div className="card-command" data-tail={tail} role="group" aria-label="The command" tabIndex={0}>
      <pre className="verbatim">
        $ <Revealed text={command} />
      </pre>
    </div>
  )
}

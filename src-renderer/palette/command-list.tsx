import { Command } from 'cmdk'
import { Check, Search } from 'lucide-react'
import { type ReactNode, useEffect, useEffectEvent, useRef, useState } from 'react'
import { showError } from '../ui/errors'
import { Callout, Spinner } from '../ui/feedback'
import type { EarlyKeys } from '../ui/picker'
import { useRequest } from '../ui/use-request'
import type { PaletteCommand } from './commands'
import { closePalette, leavePalette, usePalette } from './store'
import { useGroups } from './use-groups'
import './palette.css'

export function CommandList({ early }: { early: EarlyKeys }): ReactNode {
  const [typed, setTyped] = useState(early.text)
  const input = useRef<HTMLInputElement>(null)
  const { run, reset, pending, error } = useRequest<void>()
  const listed = useGroups(typed)
  const problem = error ?? listed.problem
  const isEmpty = listed.groups.every(({ commands }) => commands.length === 0)

  function type(text: string): void {
    setTyped(text)
    if (!pending) reset()
  }

  function choose(command: PaletteCommand): void {
    if (pending) return
    input.current?.focus()
    if ('begins' in command) return type(command.begins)
    if ('run' in command) return run(() => command.run().then(closePalette, failed))
    leavePalette()
    command.act()
  }

  const chooseFirst = useEffectEvent(() => {
    const first = listed.groups[0]?.commands[0]
    // Leaving the palette draws at once, which React cannot do within an effect.
    if (first) queueMicrotask(() => choose(first))
  })
  useEffect(() => {
    if (early.isSubmitted) chooseFirst()
  }, [early.isSubmitted])

  return (
    <Command className="palette" label="Command" shouldFilter={false} vimBindings={false} loop>
      <div className="palette-input row">
        {pending ? <Spinner /> : <Search />}
        <Command.Input
          ref={input}
          className="grow"
          placeholder="Type a command, a session or a setting…"
          autoFocus
          data-first-focus
          value={typed}
          onValueChange={type}
        />
      </div>
      {problem && <Callout tone="bad">{problem}</Callout>}
      {isEmpty && (
        <p className="palette-empty hint" role="status">
          Nothing matches. Try fewer words.
        </p>
      )}
      <Command.List label="Matching commands" hidden={isEmpty}>
        {listed.groups.map(({ heading, commands }) => (
          <Command.Group key={heading ?? ''} value={heading ?? 'Matches'} heading={heading}>
            {commands.map((command) => (
              <Item key={command.id ?? command.label} command={command} onSelect={() => choose(command)} />
            ))}
          </Command.Group>
        ))}
      </Command.List>
    </Command>
  )
}

function Item({ command, onSelect }: { command: PaletteCommand; onSelect(): void }): ReactNode {
  const { id, label, icon: Icon, detail, shortcut, isCurrent } = command
  return (
    <Command.Item
      className="list-item"
      value={id ?? label}
      aria-keyshortcuts={shortcut?.aria}
      onSelect={onSelect}
    >
      <Icon />
      <span className="truncate">{label}</span>
      <span className="grow truncate hint">{detail}</span>
      {isCurrent && <Check className="accent" role="img" aria-label="(current)" />}
      {shortcut && (
        <kbd className="key" aria-hidden>
          {shortcut.label}
        </kbd>
      )}
    </Command.Item>
  )
}

/** The palette shows it, unless it was closed meanwhile. */
function failed(error: unknown): void {
  if (usePalette.getState().open === 'commands') throw error
  showError(error)
}

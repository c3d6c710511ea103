import { Command } from 'cmdk'
import { Search } from 'lucide-react'
import { type ReactNode, useEffect, useRef, useState } from 'react'
import { useCustomCommands } from '../composer/custom-commands'
import { loadProcesses, useProcesses } from '../processes/store'
import { useSessions } from '../sessions/store'
import { showError } from '../ui/errors'
import { Callout, Spinner } from '../ui/feedback'
import { useRequest } from '../ui/use-request'
import {
  APP_COMMANDS,
  commandsOfFiles,
  commandsOfProcesses,
  commandsOfTyped,
  type PaletteCommand,
  SLASH_COMMANDS,
} from './commands'
import { matching } from './matching'
import { closePalette, usePalette } from './store'
import './palette.css'

export function CommandList({ typedEarly }: { typedEarly: string }): ReactNode {
  const [typed, setTyped] = useState(typedEarly)
  const input = useRef<HTMLInputElement>(null)
  const processes = useProcesses((state) => state.processes) ?? []
  const listError = useProcesses((state) => state.error)
  const { run, reset, pending, error } = useRequest<void>()
  const custom = useCustomCommands(useSessions((state) => state.workspace))
  useEffect(loadProcesses, [])
  const problem = error ?? listError ?? custom.error
  const commands =
    commandsOfTyped(typed, processes) ??
    matching(
      [
        ...APP_COMMANDS,
        ...SLASH_COMMANDS,
        ...commandsOfFiles(custom.value?.items ?? []),
        ...commandsOfProcesses(processes),
      ],
      typed,
    )

  function type(text: string): void {
    setTyped(text)
    if (!pending) reset()
  }

  function choose(command: PaletteCommand): void {
    if (pending) return
    input.current?.focus()
    if ('begins' in command) return type(command.begins)
    const running = command.run()
    if (!running) return closePalette()
    run(() => running.then(closePalette, failed))
  }

  return (
    <Command className="palette" label="Command" shouldFilter={false} vimBindings={false} loop>
      <div className="palette-input row">
        {pending ? <Spinner /> : <Search />}
        <Command.Input
          ref={input}
          className="grow"
          placeholder="Type a command, or a process’s name…"
          autoFocus
          data-first-focus
          value={typed}
          onValueChange={type}
        />
      </div>
      {problem && <Callout tone="bad">{problem}</Callout>}
      <Command.List label="Matching commands">
        <Command.Empty className="hint">No command matches. Try fewer words.</Command.Empty>
        {commands.map((command) => (
          <Command.Item
            key={command.label}
            className="list-item"
            value={command.label}
            onSelect={() => choose(command)}
          >
            <command.icon />
            <span className="truncate">{command.label}</span>
            <span className="grow truncate hint">{command.detail}</span>
          </Command.Item>
        ))}
      </Command.List>
    </Command>
  )
}

/** The palette shows it, unless it was closed meanwhile. */
function failed(error: unknown): void {
  if (usePalette.getState().isOpen) throw error
  showError(error)
}

import { NO_PROCESS } from '@shared/process-command'
import { type ActiveProcess, isBroken, type ProcessSummary } from '@shared/processes'
import { type ReactNode, useEffect } from 'react'
import { showError } from '../ui/errors'
import { MenuChoice } from '../ui/menu'
import { runProcessCommand } from './command'
import { loadProcesses, useProcesses } from './store'

export const CHOSEN_BY: Record<NonNullable<ActiveProcess['chosen_by']>, string> = {
  session: 'Chosen for this session',
  workspace: 'Chosen for this folder',
  default: 'The default in the config',
}

export function switchProcess(process: string): void {
  runProcessCommand({ type: 'use', process }).catch(showError)
}

export function summaryLine({ findings, description }: ProcessSummary): string {
  return isBroken({ findings }) ? 'It has errors, and cannot be used' : description
}

interface ProcessChoicesProps {
  /** A name, a path or `off`. */
  chosen: string
  onChoose(ref: string): void
}

/** The items of a menu. They load anew whenever it opens. */
export function ProcessChoices({ chosen, onChoose }: ProcessChoicesProps): ReactNode {
  const processes = useProcesses((state) => state.processes)
  const error = useProcesses((state) => state.error)
  useEffect(loadProcesses, [])
  const choices = [
    { ref: NO_PROCESS, label: 'No process', detail: 'Loom as it comes, with all its tools' },
    ...(processes ?? []).map((each) => ({ ref: each.name, label: each.name, detail: summaryLine(each) })),
  ]
  return (
    <>
      {choices.map(({ ref, ...words }) => (
        <MenuChoice key={ref} {...words} checked={ref === chosen} onSelect={() => onChoose(ref)} />
      ))}
      {(error || !processes) && <p className="list-item hint">{error ?? 'Loading the processes…'}</p>}
    </>
  )
}

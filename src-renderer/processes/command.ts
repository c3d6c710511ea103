import { parseProcessCommand, type ProcessCommand, processWordsIn } from '@shared/process-command'
import { create } from 'zustand'
import { showNews } from '../ui/news'
import { activateProcess, fetchActiveProcess, refOf, runProcess } from './active'
import { loadProcesses } from './store'

/** What `/process` or `/process list` has put above the composer. */
export const useProcessAnswer = create<{ shown: 'show' | 'list' | null }>(() => ({ shown: null }))

export function dismissProcessAnswer(): void {
  useProcessAnswer.setState({ shown: null })
}

/** Undefined where the text is a message for the model. */
export function processCommandIn(text: string): ProcessCommand | undefined {
  const words = processWordsIn(text)
  return words === undefined ? undefined : parseProcessCommand(words)
}

/** For the composer, the badge and the palette. Rejects with the reason. */
export async function runProcessCommand(command: ProcessCommand): Promise<void> {
  dismissProcessAnswer()
  switch (command.type) {
    case 'mistake':
      throw new Error(command.message)
    case 'show':
      await fetchActiveProcess()
      return useProcessAnswer.setState({ shown: 'show' })
    case 'list':
      loadProcesses()
      return useProcessAnswer.setState({ shown: 'list' })
    case 'use': {
      const { name } = await activateProcess(command.process)
      return showNews(
        `Loom now works ${name === null ? 'without a process' : `with ${name}`} in this folder.`,
      )
    }
    case 'run':
      return runProcess(await activeRef(), command.goal)
  }
}

/** Asked anew, since a terminal may have switched. */
async function activeRef(): Promise<string> {
  const active = await fetchActiveProcess()
  if (!active) throw new Error('The task was not started, as its session or folder is no longer open.')
  if (active.problem !== null) throw new Error(active.problem)
  const ref = refOf(active)
  if (ref !== null) return ref
  throw new Error(
    'No process is active. Choose one with /process use NAME_OR_PATH. /process list shows them.',
  )
}

/** In place of a process's name: none, whatever is active or the default. */
export const NO_PROCESS = 'off'

export type ProcessCommand =
  | { type: 'show' }
  | { type: 'list' }
  /** `/process off` is the use of `off`. */
  | { type: 'use'; process: string }
  | { type: 'run'; goal: string }
  | { type: 'mistake'; message: string }

export const PROCESS_COMMANDS = [
  { usage: '/process', does: 'Show the active process' },
  { usage: '/process list', does: 'List the processes' },
  { usage: '/process use NAME_OR_PATH', does: 'Work with a process in this folder' },
  { usage: '/process off', does: 'Work without a process' },
  { usage: '/process run GOAL', does: 'Run the active process as a task' },
] as const

/** What follows `/process`, in any case. Undefined where the text is something else. */
export function processWordsIn(text: string): string | undefined {
  return /^\/process(?=\s|$)(.*)$/is.exec(text.trim())?.[1]
}

/** Those words, read the same way in the window and the terminal. */
export function parseProcessCommand(words: string): ProcessCommand {
  const [, verb = '', rest = ''] = /^(\S*)\s*(.*)$/s.exec(words.trim()) ?? []
  const mistake = (message: string): ProcessCommand => ({ type: 'mistake', message })
  const alone = (command: ProcessCommand): ProcessCommand =>
    rest === '' ? command : mistake(`/process ${verb} takes nothing after it.`)
  switch (verb.toLowerCase()) {
    case '':
      return { type: 'show' }
    case 'list':
      return alone({ type: 'list' })
    case 'off':
      return alone({ type: 'use', process: NO_PROCESS })
    case 'use':
      return rest === ''
        ? mistake('Name a process: /process use NAME_OR_PATH. /process list shows them.')
        : { type: 'use', process: rest.replace(/^(["'])(.+)\1$/s, '$2') }
    case 'run':
      return rest === '' ? mistake('Give a goal: /process run GOAL.') : { type: 'run', goal: rest }
    default:
      return mistake(
        `There is no /process ${verb}. Use ${PROCESS_COMMANDS.map(({ usage }) => usage).join(', ')}.`,
      )
  }
}

import type { OpenWork } from '@shared/attention'
import { cutLine, flatten } from '../workspace/lines'

const MOST_NAMED = 8
const NAME_CHARS = 60

const KINDS: Record<OpenWork['kind'], string> = {
  conversation: 'Session',
  task: 'Task',
  command: 'Background command',
  terminal: 'Terminal',
  download: 'Download',
}

/** Names what quitting would stop. */
export function quitQuestion(work: OpenWork[]): { message: string; detail: string } {
  const lines = work
    .slice(0, MOST_NAMED)
    .map(({ kind, name }) => `• ${KINDS[kind]}: ${cutLine(flatten(name), NAME_CHARS)}`)
  if (work.length > MOST_NAMED) lines.push(`and ${work.length - MOST_NAMED} more`)
  const canGoOn = work.some(({ kind }) => kind === 'conversation' || kind === 'task')
  const comfort = canGoOn ? ['', 'What is done so far is kept, and you can go on with it later.'] : []
  return { message: 'Quit, and stop what is running?', detail: [...lines, ...comfort].join('\n') }
}

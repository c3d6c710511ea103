import type { SlashCommand } from '@shared/commands'
import { NO_PROCESS, PROCESS_COMMANDS, type ProcessCommand } from '@shared/process-command'
import type { ProcessSummary } from '@shared/processes'
import { Blocks, BookOpen, type LucideIcon, SquareSlash } from 'lucide-react'
import { focusComposer } from '../composer/focus'
import { stemOf } from '../composer/slash-commands'
import { draftOf, editDraft } from '../composer/store'
import { summaryLine } from '../processes/badge-choices'
import { processCommandIn, runProcessCommand } from '../processes/command'
import { openProcesses } from '../processes/store'
import { openSession, useSessions } from '../sessions/store'
import type { Shortcut } from '../ui/keys'

export type PaletteCommand = {
  label: string
  /** Needed where two may have the same label. */
  id?: string
  icon: LucideIcon
  detail?: string
  keywords?: string
  shortcut?: Shortcut
  /** It is the choice that is in force. */
  isCurrent?: boolean
} & (
  | { act(): void }
  /** It may fail for what was typed, so the palette stays open until it has ended. */
  | { run(): Promise<void> }
  /** It needs more words, so choosing it puts this in the box. */
  | { begins: string }
)

export const SLASH_COMMANDS: readonly PaletteCommand[] = PROCESS_COMMANDS.map(({ usage, does }) => {
  const look = { label: usage, icon: SquareSlash, detail: does }
  const command = stemOf(usage) === usage ? processCommandIn(usage) : undefined
  return command ? { ...look, run: () => runHere(command) } : { ...look, begins: stemOf(usage) }
})

/** Choosing one begins a message with it, since most take arguments. What the box holds becomes those. */
export function commandsOfFiles(commands: readonly SlashCommand[]): PaletteCommand[] {
  return commands.map(({ name, description }) => ({
    label: `/${name}`,
    icon: SquareSlash,
    detail: description,
    act() {
      const { openId, workspace } = useSessions.getState()
      const key = openId ?? workspace
      if (key === null) return
      editDraft(key, { text: `/${name} ${draftOf(key).text}`, error: null })
      if (openId === null) openSession(null)
      focusComposer()
    },
  }))
}

export function commandsOfProcesses(processes: readonly ProcessSummary[]): PaletteCommand[] {
  return [
    ...processes.map((each) => switchTo(each, `Use ${each.name}`)),
    ...processes.map(({ name }) => ({
      label: `Open ${name}`,
      icon: BookOpen,
      act: () => openProcesses(name),
    })),
  ]
}

/** For `/process use` and `/process run` with the words after them. Undefined for any other text. */
export function commandsOfTyped(
  text: string,
  processes: readonly ProcessSummary[],
): PaletteCommand[] | undefined {
  const verb = /^\s*\/process\s+(use|run)\s/i.exec(text)?.[1]?.toLowerCase()
  const command = processCommandIn(text)
  if (verb === undefined || !command) return undefined
  const typed = { icon: SquareSlash, run: () => runHere(command) }
  if (verb === 'run')
    return [{ ...typed, label: 'Run the active process', detail: 'Type its goal, then press Enter' }]
  const words = command.type === 'use' ? command.process : ''
  const named = processes
    .filter(({ name }) => name.includes(words))
    .toSorted((a, b) => a.name.indexOf(words) - b.name.indexOf(words))
    .map((each) => switchTo(each, each.name))
  const isOther = words !== '' && !processes.some(({ name }) => name === words)
  const other = isOther ? [{ ...typed, label: `Use “${words}”` }] : []
  return words === NO_PROCESS ? [...other, ...named] : [...named, ...other]
}

function switchTo(process: ProcessSummary, label: string): PaletteCommand {
  const run = (): Promise<void> => runProcessCommand({ type: 'use', process: process.name })
  return { label, icon: Blocks, detail: summaryLine(process), run }
}

/** An answer shows above the composer, so that comes on screen. */
function runHere(command: ProcessCommand): Promise<void> {
  const hasAnswer = command.type === 'show' || command.type === 'list'
  if (hasAnswer && useSessions.getState().openId === null) openSession(null)
  return runProcessCommand(command)
}

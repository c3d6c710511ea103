import { useEffect } from 'react'
import { isSessionShown } from '../layout/store'
import { useChanges } from '../changes/store'
import { useChoices } from '../composer/choices'
import { useCustomCommands } from '../composer/custom-commands'
import { isWorking, useConversation } from '../conversation/store'
import { loadProcesses, useProcesses } from '../processes/store'
import { useSessions } from '../sessions/store'
import { useWorkspaceSettings } from '../settings/store'
import { useTasks } from '../tasks/store'
import { useShortPath, useWorkspaces } from '../workspaces/store'
import {
  commandsOfActions,
  commandsOfChoices,
  commandsOfSessions,
  commandsOfTasks,
  commandsOfWorkspaces,
  SETTINGS_COMMANDS,
} from './app-commands'
import {
  commandsOfFiles,
  commandsOfProcesses,
  commandsOfTyped,
  type PaletteCommand,
  SLASH_COMMANDS,
} from './commands'
import { matching } from './matching'

export interface CommandGroup {
  heading?: string
  commands: readonly PaletteCommand[]
}

/** Of a list that grows with use. Typing reaches the rest. */
const RECENT = 5
const MOST_MATCHES = 60

/** What the palette lists: all that applies, by kind, or else the best matches for what is typed. */
export function useGroups(typed: string): { groups: CommandGroup[]; problem?: string | null } {
  const { current, known } = useWorkspaces()
  const { sessions, openId } = useSessions()
  const tasks = useTasks((state) => state.tasks)
  const processes = useProcesses((state) => state.processes) ?? []
  const listError = useProcesses((state) => state.error)
  const custom = useCustomCommands(current?.path ?? null)
  const choices = useChoices()
  const models = useWorkspaceSettings()?.models ?? []
  const shortPath = useShortPath()
  // Which actions apply changes with these.
  useConversation(isWorking)
  useChanges((state) => state.groups)
  useEffect(loadProcesses, [])

  const problem = listError ?? custom.error
  const ofTyped = current && commandsOfTyped(typed, processes)
  if (ofTyped) return { groups: [{ commands: ofTyped }], problem }

  const isSearch = typed.trim() !== ''
  const recent = <Item>(items: Item[]): Item[] => (isSearch ? items : items.slice(0, RECENT))
  const otherSessions = sessions?.filter(({ id }) => id !== openId) ?? []
  const otherWorkspaces = known.filter(({ path, exists }) => exists && path !== current?.path)
  const hasComposer = current !== null && isSessionShown()
  const groups = [
    { heading: 'Actions', commands: commandsOfActions() },
    { heading: 'Mode and model', commands: hasComposer ? commandsOfChoices(choices, models) : [] },
    { heading: 'Sessions', commands: commandsOfSessions(recent(otherSessions)) },
    { heading: 'Tasks', commands: commandsOfTasks(recent(tasks)) },
    { heading: 'Recent workspaces', commands: commandsOfWorkspaces(recent(otherWorkspaces), shortPath) },
    { heading: 'Settings', commands: SETTINGS_COMMANDS },
    {
      heading: 'Slash commands',
      commands: current ? [...SLASH_COMMANDS, ...commandsOfFiles(custom.value?.items ?? [])] : [],
    },
    { heading: 'Processes', commands: current ? commandsOfProcesses(processes) : [] },
  ].filter(({ commands }) => commands.length > 0)
  if (!isSearch) return { groups, problem }
  const all = groups.flatMap(({ commands }) => commands)
  return { groups: [{ commands: matching(all, typed).slice(0, MOST_MATCHES) }], problem }
}

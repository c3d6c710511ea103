import { allItems } from '@shared/page'
import type { PackageOrigin, ProcessSummary } from '@shared/processes'
import { messageOf } from '@shared/words'
import { z } from 'zod'
import { create } from 'zustand'
import { call } from '../client/call'
import { openSession } from '../sessions/store'
import { coalesced } from '../ui/coalesced'
import { workspaceInReach } from '../workspaces/store'

export const ProcessPage = z.discriminatedUnion('type', [
  z.object({ type: z.literal('list') }),
  z.object({ type: z.literal('skills') }),
  z.object({ type: z.literal('detail'), name: z.string() }),
  /** `name` is null for a new process. */
  z.object({ type: z.literal('editor'), name: z.string().nullable() }),
])
export type ProcessPage = z.infer<typeof ProcessPage>

export type InstallStart =
  | { type: 'form' }
  | { type: 'drop'; file: File }
  | { type: 'update'; name: string; origin: PackageOrigin; isSkill?: boolean }

export interface OutcomeLines {
  tone: 'info' | 'warn' | 'bad'
  lines: string[]
}

interface ProcessesState {
  /** Those of the open workspace, by name. Null until `loadProcesses` has answered. */
  processes: ProcessSummary[] | null
  error: string | null
  /** Counts the loads, so that what is fetched beside the list can follow. */
  revision: number
  /** What is on screen in place of the conversation. */
  page: ProcessPage | null
  /** Counts the moves to a page. An editor stays the same one when saving gives its page a name. */
  moves: number
  /** What the last install, removal or activation has to say. It goes with the page. */
  outcome: OutcomeLines | null
  /** The install dialog is open. */
  install: InstallStart | null
}

export const useProcesses = create<ProcessesState>(() => ({
  processes: null,
  error: null,
  revision: 0,
  page: null,
  moves: 0,
  outcome: null,
  install: null,
}))

export const loadProcesses = coalesced(async () => {
  const workspace = workspaceInReach()
  const patch = await allItems((page) => call('processes.list', { workspace, ...page })).then(
    (processes) => ({ processes, error: null }),
    (error) => ({ error: messageOf(error) }),
  )
  if (workspace !== workspaceInReach()) return loadProcesses()
  useProcesses.setState(({ revision }) => ({ ...patch, revision: revision + 1 }))
})

/** Another workspace has other processes. */
export function forgetProcesses(): void {
  useProcesses.setState({ processes: null, error: null })
}

export function showProcessPage(page: ProcessPage): void {
  if (useProcesses.getState().page === null) openSession(null)
  useProcesses.setState(({ moves }) => ({ page, moves: moves + 1, outcome: null }))
}

export function openProcesses(name?: string): void {
  showProcessPage(name === undefined ? { type: 'list' } : { type: 'detail', name })
}

export function openSkills(): void {
  showProcessPage({ type: 'skills' })
}

/** Without a name, for a new process. */
export function openEditor(name?: string): void {
  showProcessPage({ type: 'editor', name: name ?? null })
}

export function openInstall(install: InstallStart = { type: 'form' }): void {
  if (useProcesses.getState().page === null) openProcesses()
  useProcesses.setState({ install })
}

export function closeInstall(): void {
  useProcesses.setState({ install: null })
}

export function closeProcesses(): void {
  useProcesses.setState({ page: null, install: null })
}

/** A save has given the process a name. The user may have left its editor by then. */
export function renameEditorPage(before: string | null, name: string): void {
  const { page } = useProcesses.getState()
  if (page?.type === 'editor' && page.name === before)
    useProcesses.setState({ page: { type: 'editor', name } })
}

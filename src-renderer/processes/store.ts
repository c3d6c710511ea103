import { allItems } from '@shared/page'
import type { PackageOrigin, ProcessSummary } from '@shared/processes'
import { messageOf } from '@shared/words'
import { z } from 'zod'
import { create } from 'zustand'
import { call } from '../client/call'
import { openSession } from '../sessions/store'
import { coalesced } from '../tasks/coalesced'
import { workspaceInReach } from '../workspaces/store'

export const ProcessPage = z.discriminatedUnion('type', [
  z.object({ type: z.literal('list') }),
  z.object({ type: z.literal('detail'), name: z.string() }),
  /** `name` is null for a new process. */
  z.object({ type: z.literal('editor'), name: z.string().nullable() }),
])
export type ProcessPage = z.infer<typeof ProcessPage>

export type InstallStart =
  { type: 'form' } | { type: 'drop'; file: File } | { type: 'update'; name: string; origin: PackageOrigin }

interface ProcessesState {
  /** Those of the open workspace, by name. Null until `loadProcesses` has answered. */
  processes: ProcessSummary[] | null
  error: string | null
  /** Counts the loads, so that what is fetched beside the list can follow. */
  revision: number
  /** What is on screen in place of the conversation. */
  page: ProcessPage | null
  /** The install dialog is open. */
  install: InstallStart | null
}

export const useProcesses = create<ProcessesState>(() => ({
  processes: null,
  error: null,
  revision: 0,
  page: null,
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
  useProcesses.setState({ page })
}

export function openProcesses(name?: string): void {
  showProcessPage(name === undefined ? { type: 'list' } : { type: 'detail', name })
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

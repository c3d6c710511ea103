import { allItems } from '@shared/page'
import type { Workspace } from '@shared/sessions'
import { create } from 'zustand'
import { call, hasCode } from '../client/call'
import { showError } from '../ui/errors'
import { withTilde } from '../ui/format'

const RECENT_LIMIT = 12

interface WorkspacesState {
  current: Workspace | null
  /** Most recently opened first. */
  known: Workspace[]
  userHome: string
  /** Loom's own folder dialog is open. */
  browsing: boolean
}

export const useWorkspaces = create<WorkspacesState>(() => ({
  current: null,
  known: [],
  userHome: '',
  browsing: false,
}))

export async function loadRecentWorkspaces(): Promise<Workspace[]> {
  const known = await allItems((query) => call('workspaces.list', query))
  useWorkspaces.setState(({ current }) => ({
    known,
    current: known.find(({ path }) => path === current?.path) ?? current,
  }))
  return known
}

export async function openWorkspace(path: string): Promise<void> {
  useWorkspaces.setState({ current: await call('workspaces.open', { path }), browsing: false })
  await loadRecentWorkspaces()
}

/** Goes to a session's workspace. If the folder is gone, its sessions can still be read there. */
export async function visitWorkspace(path: string): Promise<void> {
  if (path === useWorkspaces.getState().current?.path) return
  const workspace = (await loadRecentWorkspaces()).find((known) => known.path === path)
  if (workspace?.exists === false) useWorkspaces.setState({ current: workspace })
  else {
    const current = await call('workspaces.open', { path }).catch((error: unknown) => {
      // Only the time of the visit is written, and sessions can be read without it.
      if (workspace && (hasCode(error, 'damaged_database') || hasCode(error, 'storage'))) return workspace
      throw error
    })
    useWorkspaces.setState({ current })
    // The caller opens its session first. Else the latest one would show meanwhile, and count as read.
    loadRecentWorkspaces().catch(showError)
  }
}

/** Opens the folder that Loom was started with, or else the last one. A reloaded page stays where it was. */
export async function restoreWorkspace(beforeReload: string | null): Promise<void> {
  const [info, [last]] = await Promise.all([call('app.info', {}), loadRecentWorkspaces()])
  useWorkspaces.setState({ userHome: info.user_home })
  const path = beforeReload ?? info.workspace ?? (last?.exists ? last.path : null)
  if (path !== null) await (beforeReload ? visitWorkspace : openWorkspace)(path).catch(showError)
}

export async function pickWorkspace(): Promise<void> {
  if (!window.loom) return useWorkspaces.setState({ browsing: true })
  const path = await window.loom.pickFolder()
  if (path !== null) await openWorkspace(path)
}

/** The open workspace, unless its folder is gone. */
export function workspaceInReach(
  { current }: WorkspacesState = useWorkspaces.getState(),
): string | undefined {
  return current?.exists ? current.path : undefined
}

export function useRecentWorkspaces(): Workspace[] {
  return useWorkspaces((state) => state.known).slice(0, RECENT_LIMIT)
}

export function useShortPath(): (path: string) => string {
  const home = useWorkspaces((state) => state.userHome)
  return (path) => withTilde(path, home)
}

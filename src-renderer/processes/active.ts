import type { ActiveProcess } from '@shared/processes'
import { messageOf } from '@shared/words'
import { create } from 'zustand'
import { call } from '../client/call'
import { currentChoices } from '../composer/choices'
import { useSessions } from '../sessions/store'
import { useSettings } from '../settings/store'
import { coalesced } from '../ui/coalesced'
import { showTask } from '../tasks/store'
import { useWorkspaces, workspaceInReach } from '../workspaces/store'

interface ActiveState {
  /** Of the open session, or else of the workspace. Null until it has loaded. */
  active: ActiveProcess | null
  /** Why that could not be asked. */
  error: string | null
}

const UNKNOWN: ActiveState = { active: null, error: null }

export const useActiveProcess = create<ActiveState>(() => UNKNOWN)

/** Asks what is active now. Undefined where the window has gone elsewhere meanwhile. */
export async function fetchActiveProcess(): Promise<ActiveProcess | undefined> {
  const asked = place()
  const { workspace, session_id } = asked
  if (workspace === undefined) return undefined
  const isCurrent = (): boolean => JSON.stringify(place()) === JSON.stringify(asked)
  try {
    const active = await call('processes.active', { workspace, session_id })
    if (!isCurrent()) return undefined
    useActiveProcess.setState({ active, error: null })
    return active
  } catch (error) {
    if (isCurrent()) useActiveProcess.setState({ active: null, error: messageOf(error) })
    throw error
  }
}

export const refreshActiveProcess = coalesced(async () => {
  // The store holds the failure.
  await Promise.allSettled([fetchActiveProcess()])
})

/** The settings load anew after a change of trust or config, after a turn, and when the window gets the focus. */
export function followActiveProcess(): void {
  useWorkspaces.subscribe((now, before) => {
    if (workspaceInReach(now) === workspaceInReach(before)) return
    useActiveProcess.setState(UNKNOWN)
    refreshActiveProcess()
  })
  useSessions.subscribe(({ openId }, before) => openId !== before.openId && refreshActiveProcess())
  useSettings.subscribe(({ settings }, before) => settings !== before.settings && refreshActiveProcess())
}

/** For the whole workspace. `off` means none. Rejects with the reason, and then nothing has changed. */
export async function activateProcess(ref: string): Promise<ActiveProcess> {
  const workspace = requireWorkspace()
  const active = await call('processes.use', { workspace, process: ref })
  if (workspace === workspaceInReach()) useActiveProcess.setState({ active, error: null })
  refreshActiveProcess()
  return active
}

/** Starts the task that `loom run --process` would, and opens it. Rejects with the reason. */
export async function runProcess(ref: string, goal: string): Promise<void> {
  const workspace = requireWorkspace()
  const { model, permission_mode } = currentChoices()
  const { id } = await call('tasks.create', {
    ...{ goal, workspace, model, permission_mode, process: ref },
    grants: 'ask',
    confirm_replace: true,
  })
  if (workspace === workspaceInReach()) showTask(id)
}

/** What names it again. Its name alone would not find one that was named by its path. */
export function refOf({ name, source }: ActiveProcess): string | null {
  return source?.kind === 'path' ? source.file : name
}

function place(): { workspace: string | undefined; session_id: string | undefined } {
  const workspace = workspaceInReach()
  const sessions = useSessions.getState()
  return { workspace, session_id: (sessions.workspace === workspace && sessions.openId) || undefined }
}

function requireWorkspace(): string {
  const workspace = workspaceInReach()
  if (workspace === undefined) throw new Error('A process works in a folder. Open one first.')
  return workspace
}

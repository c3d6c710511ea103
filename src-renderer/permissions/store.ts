import type { SandboxStatus } from '@shared/permissions'
import { create } from 'zustand'
import { call } from '../client/call'
import { workspaceInReach } from '../workspaces/store'

/** For the open workspace. Null until it is known. */
export const useSandbox = create<{ status: SandboxStatus | null }>(() => ({ status: null }))

export async function loadSandbox(): Promise<void> {
  const workspace = workspaceInReach()
  const status = await call('sandbox.status', { workspace })
  if (workspace === workspaceInReach()) useSandbox.setState({ status })
}

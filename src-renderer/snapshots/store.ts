import type { SnapshotStatus } from '@shared/snapshots'
import { create } from 'zustand'
import { call } from '../client/call'

/** By workspace. */
export const useSnapshots = create<Record<string, SnapshotStatus>>(() => ({}))

export function noteSnapshot(status: SnapshotStatus): void {
  // Each turn tries again, and the notice stays until that gets further.
  if (status.state === 'listing' && useSnapshots.getState()[status.workspace]?.problem) return
  useSnapshots.setState({ [status.workspace]: status })
}

export async function loadSnapshot(workspace: string): Promise<void> {
  const before = useSnapshots.getState()[workspace]
  const status = await call('snapshots.status', { workspace })
  // An event that came meanwhile is newer.
  if (useSnapshots.getState()[workspace] === before) noteSnapshot(status)
}

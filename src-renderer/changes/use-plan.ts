import type { PathDiff } from '@shared/changes'
import { useCallback } from 'react'
import { call } from '../client/call'
import { type Loaded, useLoaded } from '../ui/use-loaded'
import type { Plan } from './plan'
import { type Reversal, useChanges } from './store'

async function loadPlan(sessionId: string, { action, scope }: Reversal): Promise<Plan> {
  const request = { session_id: sessionId, ...scope, dry_run: true }
  const certain = await call(`changes.${action}`, request)
  const withUncertain =
    certain.uncertain.length > 0
      ? await call(`changes.${action}`, { ...request, include_uncertain: true })
      : certain
  return { certain, withUncertain, changes: useChanges.getState().changes ?? [] }
}

export function usePlan(sessionId: string, reversal: Reversal): Loaded<Plan> {
  // The model may still be at work. A big dry run takes seconds, so only a changelog that has moved starts another.
  const version = useChanges(({ groups }) =>
    groups.turns.map(({ changes, undone }) => `${changes.length} ${undone}`).join(),
  )
  return useLoaded(
    useCallback(() => loadPlan(sessionId, reversal), [sessionId, reversal]),
    version,
  )
}

export function usePathDiff(
  sessionId: string,
  { action, scope }: Reversal,
  path: string,
  withUncertain: boolean,
): Loaded<PathDiff> {
  const load = useCallback(() => {
    const request = { session_id: sessionId, ...scope, path, direction: action }
    return call('changes.diff', withUncertain ? { ...request, include_uncertain: true } : request)
  }, [sessionId, action, scope, path, withUncertain])
  // The changes also load anew when the user comes back to the window, perhaps from editing this file.
  const changes = useChanges((state) => state.changes)
  return useLoaded(load, changes)
}

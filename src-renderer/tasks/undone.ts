import { useMemo } from 'react'
import { useChanges } from '../changes/store'

/** The subtasks of which changes are undone, and whether all are. Their verdicts speak of files that have gone back. */
export function useUndone(): Map<string, 'Undone' | 'Partly undone'> {
  const changes = useChanges((state) => state.changes)
  return useMemo(() => {
    const having = (undone: boolean): Set<string> =>
      new Set(changes?.flatMap((change) => (change.undone === undone ? (change.subtask ?? []) : [])))
    const standing = having(false)
    return new Map([...having(true)].map((id) => [id, standing.has(id) ? 'Partly undone' : 'Undone']))
  }, [changes])
}

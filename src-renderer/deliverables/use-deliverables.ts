import type { Deliverable } from '@shared/deliverables'
import type { Task } from '@shared/tasks'
import { useCallback, useEffect } from 'react'
import { useChanges } from '../changes/store'
import { call } from '../client/call'
import { useRequest } from '../ui/use-request'

export interface Deliverables {
  /** Undefined until they have loaded, and for a task with no process. */
  items: Deliverable[] | undefined
  error: string | undefined
  reload(): void
}

/** They load anew with the task's changes: after a write, an undo or a redo, and when the window gets the focus. */
export function useDeliverables({ id, process, status }: Task): Deliverables {
  const changes = useChanges((state) => state.changes)
  const { run, value, error } = useRequest<{ items: Deliverable[] }>()
  const reload = useCallback(() => {
    if (process !== null) run(() => call('deliverables.list', { task_id: id }))
  }, [id, process, run])
  useEffect(reload, [reload, changes, status])
  return { items: value?.items, error, reload }
}

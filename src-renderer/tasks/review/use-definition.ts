import type { ProcessDefinition } from '@shared/process-definition'
import type { Task } from '@shared/tasks'
import { useEffect, useState } from 'react'
import { call } from '../../client/call'
import { showError } from '../../ui/errors'

/** The definition that a task began with. Null where it has none, and until it has loaded. */
export function useDefinition({ id, process }: Task): ProcessDefinition | null {
  const [definition, setDefinition] = useState<ProcessDefinition | null>(null)
  useEffect(() => {
    if (process === null) return
    call('deliverables.definition', { task_id: id }).then((kept) => setDefinition(kept.definition), showError)
  }, [id, process])
  return definition
}

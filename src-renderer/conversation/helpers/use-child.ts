import { allItems } from '@shared/page'
import type { Session } from '@shared/sessions'
import { useEffect, useState } from 'react'
import { call, hasCode } from '../../client/call'
import { showError } from '../../ui/errors'
import { useShown } from '../shown'
import { follow } from '../store'

/** The id of the session that a call has started. Undefined while it is looked for. A fork's calls have none. */
export function useChild(callId: string): string | null | undefined {
  const parentId = useShown(({ sessionId }) => sessionId)
  const [childId, setChildId] = useState<string | null>()

  useEffect(() => {
    if (parentId === null || typeof childId === 'string') return
    const session_id = parentId
    const isChild = ({ parent }: Session): boolean => parent?.id === parentId && parent.call_id === callId

    async function load(): Promise<void> {
      try {
        const children = await allItems((query) => call('sessions.children', { session_id, ...query }))
        setChildId((announced) => announced ?? children.find(isChild)?.id ?? null)
      } catch (error) {
        setChildId((announced) => announced ?? null)
        if (!hasCode(error, 'not_found')) showError(error)
      }
    }

    void load()
    return follow({
      load,
      apply(events) {
        const announced = events.find((event) => event.type === 'session' && isChild(event.session))
        if (announced) setChildId(announced.session_id)
      },
    })
  }, [parentId, callId, childId])

  return childId
}

import type { TaskView } from '@shared/tasks'
import { useEffect, useState } from 'react'
import { messageOf } from '@shared/words'
import { call } from '../../client/call'
import { coalesced } from '../../ui/coalesced'
import { follow } from '../store'

interface Followed {
  task?: TaskView
  error?: string
}

export function useTask(task_id: string): Followed {
  const [followed, setFollowed] = useState<Followed>({})
  useEffect(() => {
    const reload = coalesced(() =>
      call('tasks.get', { task_id }).then(
        (task) => setFollowed({ task }),
        (error) => setFollowed({ error: messageOf(error) }),
      ),
    )
    reload()
    return follow({
      load: async () => reload(),
      apply(events) {
        // The report lists the files, but for what was undone.
        if (
          events.some(
            ({ type, session_id }) => session_id === task_id && (type === 'task' || type === 'changes'),
          )
        )
          reload()
      },
    })
  }, [task_id])
  return followed
}

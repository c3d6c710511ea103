import type { ModelEntry, ModelFacts } from '@shared/settings'
import { useEffect, useState } from 'react'
import { messageOf } from '@shared/words'
import { call, hasCode } from '../../client/call'

/** Neither is there while the server is being asked. */
export interface FactsAnswer {
  facts?: ModelFacts
  error?: string
  /** The server is down, or Loom's own runner is not installed. */
  isUnreachable?: boolean
}

/** What is known of a model. Its server is asked again when its settings change, or `occasion` does. */
export function useFacts(model: ModelEntry | undefined, workspace?: string, occasion?: unknown): FactsAnswer {
  const name = model?.name
  const subject = JSON.stringify([model, workspace])
  const [answer, setAnswer] = useState<FactsAnswer & { subject?: string }>({})
  useEffect(() => {
    if (name === undefined) return
    let wanted = true
    call('models.facts', { name, workspace }).then(
      (facts) => wanted && setAnswer({ subject, facts }),
      (error: unknown) =>
        wanted &&
        setAnswer({ subject, error: messageOf(error), isUnreachable: hasCode(error, 'unreachable') }),
    )
    return () => {
      wanted = false
    }
  }, [name, workspace, subject, occasion])
  return answer.subject === subject ? answer : {}
}

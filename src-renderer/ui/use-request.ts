import { useCallback, useRef, useState } from 'react'
import { messageOf } from '@shared/words'

interface RequestState<Value> {
  pending: boolean
  /** The last answer. It stays while the next one loads. */
  value?: Value
  error?: string
}

export interface Request<Value> extends RequestState<Value> {
  run(action: () => Promise<Value>): void
  reset(): void
}

/** The progress of what a component asked for. Only the latest request counts. */
export function useRequest<Value>(): Request<Value> {
  const [state, setState] = useState<RequestState<Value>>({ pending: false })
  const latest = useRef(0)

  const run = useCallback((action: () => Promise<Value>) => {
    const id = ++latest.current
    setState(({ value }) => ({ pending: true, value }))
    action().then(
      (value) => id === latest.current && setState({ pending: false, value }),
      (error) =>
        id === latest.current &&
        setState(({ value }) => ({ pending: false, value, error: messageOf(error) })),
    )
  }, [])

  const reset = useCallback(() => {
    latest.current++
    setState({ pending: false })
  }, [])

  return { ...state, run, reset }
}

import { useCallback, useEffect } from 'react'
import { useRequest } from './use-request'

export interface Loaded<Value> {
  /** The last answer. It stays while the next one loads. */
  value?: Value
  error?: string
  pending: boolean
  reload(): void
}

/** Loads at once, and anew whenever `load` or `version` changes. */
export function useLoaded<Value>(load: () => Promise<Value>, version?: unknown): Loaded<Value> {
  const { run, value, error, pending } = useRequest<Value>()
  const reload = useCallback(() => run(load), [run, load])
  useEffect(reload, [reload, version])
  return { value, error, pending, reload }
}

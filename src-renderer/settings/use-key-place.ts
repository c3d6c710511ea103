import { useCallback } from 'react'
import { call } from '../client/call'
import { useLoaded } from '../ui/use-loaded'
import { useShortPath } from '../workspaces/store'

/** Where a pasted key will be kept, in words, or why that is not known. */
export function useKeyPlace(): string | undefined {
  const { value, error } = useLoaded(useCallback(() => call('settings.key_storage', {}), []))
  const shortPath = useShortPath()
  if (!value) return error
  return value.storage === 'file'
    ? `Loom keeps it in ${shortPath(value.location)}, which only you can read.`
    : `Loom keeps it in the system keychain (${value.location}).`
}

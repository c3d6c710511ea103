import type { Output } from '@shared/contract'
import { useEffect } from 'react'
import { call } from '../client/call'
import { useRequest } from '../ui/use-request'
import { useShortPath } from '../workspaces/store'

/** Where a pasted key will be kept, in words, or why that is not known. */
export function useKeyPlace(): string | undefined {
  const { run, value, error } = useRequest<Output<'settings.key_storage'>>()
  useEffect(() => run(() => call('settings.key_storage', {})), [run])
  const shortPath = useShortPath()
  if (!value) return error
  return value.storage === 'file'
    ? `Loom keeps it in ${shortPath(value.location)}, which only you can read.`
    : `Loom keeps it in the system keychain (${value.location}).`
}

import { useEffect } from 'react'
import type { CommandList } from '@shared/commands'
import { MAX_PAGE } from '@shared/page'
import { call } from '../client/call'
import { type Request, useRequest } from '../ui/use-request'

/** Asks anew whenever `workspace` is set, and when the user comes back from their editor. */
export function useCustomCommands(workspace: string | null): Request<CommandList> {
  const request = useRequest<CommandList>()
  const { run, reset } = request
  useEffect(() => {
    if (workspace === null) return undefined
    const load = (): void => run(() => call('commands.list', { workspace, limit: MAX_PAGE }))
    load()
    window.addEventListener('focus', load)
    return () => {
      window.removeEventListener('focus', load)
      reset()
    }
  }, [workspace, run, reset])
  return request
}

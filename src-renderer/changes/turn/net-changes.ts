import { type Change, MAX_NET_PATHS, type NetChange } from '@shared/changes'
import { MAX_PAGE } from '@shared/page'
import { useEffect } from 'react'
import { create } from 'zustand'
import { useShallow } from 'zustand/react/shallow'
import { call, hasCode } from '../../client/call'
import { openFile } from '../../files/store'
import { showError } from '../../ui/errors'
import { useChanges } from '../store'
import type { TurnFile } from './turn-files'

/** By `keyOf`. An answer never changes, so it is kept while its session is shown. */
const useNets = create<Record<string, NetChange>>(() => ({}))
const asked = new Set<string>()
let waiting: Change[][] = []

useChanges.subscribe(({ sessionId }, before) => {
  if (sessionId === before.sessionId) return
  useNets.setState({}, true)
  asked.clear()
  waiting = []
})

const keyOf = (changes: Change[]): string => `${changes[0]?.id} ${changes.at(-1)?.id}`

/** Each is undefined until it has loaded. All that is asked for at one time goes in few requests. */
export function useNetChanges(files: TurnFile[]): (NetChange | undefined)[] {
  useEffect(() => {
    for (const { changes } of files) {
      if (asked.has(keyOf(changes))) continue
      asked.add(keyOf(changes))
      if (waiting.push(changes) === 1) queueMicrotask(() => void loadWaiting())
    }
  }, [files])
  return useNets(useShallow((nets) => files.map(({ changes }) => nets[keyOf(changes)])))
}

async function loadWaiting(): Promise<void> {
  while (waiting.length > 0) {
    // The latest turn is the one in sight.
    const batch = waiting.splice(-MAX_NET_PATHS)
    try {
      const nets = await netsOf(batch)
      useNets.setState(Object.fromEntries(nets.map((net, index) => [keyOf(batch[index] ?? []), net])))
    } catch (error) {
      for (const changes of batch) asked.delete(keyOf(changes))
      // The session may just have been deleted.
      if (!hasCode(error, 'not_found')) showError(error)
    }
  }
}

async function netsOf(paths: Change[][]): Promise<NetChange[]> {
  const session_id = paths[0]?.[0]?.session_id ?? ''
  const changes = paths.map((ofPath) => ofPath.slice(-MAX_PAGE).map(({ id }) => id))
  return (await call('changes.net', { session_id, changes })).items
}

/** Opens the path of these changes at the first line that they touched. */
export async function openChanged(changes: TurnFile['changes']): Promise<void> {
  const net = useNets.getState()[keyOf(changes)] ?? (await netsOf([changes]))[0]
  openFile(changes[0].path, net?.first_line ?? undefined)
}

import type { Output } from '@shared/contract'
import type { TerminalOutput } from '@shared/terminals'
import { messageOf } from '@shared/words'
import { call } from '../client/call'
import type { Screen } from './screen'

const RETRY_MS = 2000

interface Follower {
  screens: ReadonlyMap<string, Screen>
  onDrawn(output: TerminalOutput): void
  onGone(id: string): void
  onProblem(problem: string | null): void
}

/**
 * Feeds all screens by one read at a time, since a browser has only six connections. Gives the function to call
 * when there is another screen to feed.
 */
export function followOutput({ screens, onDrawn, onGone, onProblem }: Follower): () => void {
  const reader = String(Math.random())
  let isFollowing = false
  let isBehind = false
  /** Ends the wait for the read that is under way. */
  let interrupt = (): void => undefined

  /** A browser's tab in the background lets go of its connection, and of the programs that it would slow. */
  const isAway = (): boolean => !window.loom && document.hidden

  async function readOnce(): Promise<boolean> {
    if (isBehind && !isAway()) {
      for (const { id, written } of (await call('terminals.list', {})).items)
        screens.get(id)?.replayUntil(written)
      onProblem(null)
    }
    isBehind = isAway()
    const wanted = isBehind ? [] : [...screens.values()].filter(({ isLive }) => isLive)
    const terminals = wanted.map(({ id, after }) => ({ id, after }))
    const answer = await new Promise<Output<'terminals.read'> | undefined>((resolve, reject) => {
      interrupt = () => resolve(undefined)
      call('terminals.read', { reader, terminals }).then(resolve, reject)
    })
    if (!answer) return true
    answer.gone.forEach(onGone)
    await Promise.all(
      answer.items.map(async (item) => {
        await screens.get(item.id)?.draw(item)
        onDrawn(item)
      }),
    )
    return wanted.length > 0
  }

  async function follow(): Promise<void> {
    if (isFollowing) return interrupt()
    isFollowing = true
    while (isFollowing) {
      try {
        isFollowing = await readOnce()
      } catch (error) {
        isBehind = true
        onProblem(messageOf(error))
        await new Promise((resolve) => setTimeout(resolve, RETRY_MS))
      }
    }
  }

  if (!window.loom) document.addEventListener('visibilitychange', () => void follow())
  return () => void follow()
}

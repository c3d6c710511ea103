import type { KeyboardEvent } from 'react'
import { messageOf } from '@shared/words'
import { call } from '../client/call'
import { announce } from '../ui/announce'
import { isPlainKey } from './focus'
import { beforeWalk, isRecalling, walk } from './recall'
import { isOnEdgeLine } from './text-box'
import { draftOf, editDraft } from './store'

export interface Place {
  workspace: string
  sessionId: string | null
}

/** By session, the latest first. They are stored nowhere else. */
const withdrawn = new Map<string, string[]>()

/** Keys that come while the list loads wait for it, in order. */
let walking = Promise.resolve()

export function keyOf({ workspace, sessionId }: Place): string {
  return sessionId ?? workspace
}

export function rememberWithdrawn(sessionId: string, text: string): void {
  withdrawn.set(sessionId, [text, ...(withdrawn.get(sessionId) ?? [])])
}

/** True where the key was an arrow that leaves the text, and so walks through earlier messages. */
export function recallOnArrow(event: KeyboardEvent<HTMLTextAreaElement>, place: Place): boolean {
  const key = keyOf(place)
  const isUp = isPlainKey(event, 'ArrowUp')
  const isDown = isPlainKey(event, 'ArrowDown') && isRecalling(draftOf(key))
  if (!(isUp || isDown) || !isOnEdgeLine(event.currentTarget, isUp ? 'first' : 'last')) return false
  event.preventDefault()
  walking = walking
    .then(() => step(place, isUp ? 1 : -1))
    .catch((error: unknown) =>
      editDraft(key, { error: `Earlier messages did not load. ${messageOf(error)}` }),
    )
  return true
}

async function step(place: Place, by: 1 | -1): Promise<void> {
  const key = keyOf(place)
  const before = draftOf(key)
  const box = by === 1 && !isRecalling(before) ? beforeWalk(before, await earlierTexts(place)) : before
  // The user has typed on meanwhile.
  if (draftOf(key).text !== before.text) return
  const next = walk(box, by)
  if (!next?.recall) return announce('No earlier message.')
  editDraft(key, { ...next, error: null })
  const { step, earlier } = next.recall
  announce(step === 0 ? 'Your draft.' : `Earlier message ${step} of ${earlier.length}.`)
}

async function earlierTexts({ workspace, sessionId }: Place): Promise<string[]> {
  const { texts } = await call('composer.history', { workspace, session_id: sessionId ?? undefined })
  return [...new Set([...(withdrawn.get(sessionId ?? '') ?? []), ...texts])].filter(Boolean)
}

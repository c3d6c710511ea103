import { type Attention, isUnread } from '@shared/attention'
import { CircleDot, SquareTerminal } from 'lucide-react'
import { busy, FAILED, NEEDS_YOU, taskLook } from '../tasks/looks'
import type { Look } from '../ui/look'

export const UNREAD: Look = { icon: CircleDot, label: 'Unread', tone: 'accent' }
export const ELSEWHERE: Look = { icon: SquareTerminal, label: 'Running elsewhere' }

export const LOOKS: Record<Attention['state'], Look> = {
  running: busy('Working'),
  waiting: NEEDS_YOU,
  completed: UNREAD,
  failed: FAILED,
}

export function lookOf(item: Attention): Look {
  // A task's own status is stored a moment after its prompt has opened.
  if (!item.task || item.state === 'waiting') return LOOKS[item.state]
  return taskLook(item.task)
}

/** Such as "1 needs you, 2 working". Empty where there is nothing to say. */
export function summaryOf(items: Attention[]): string {
  const count = (state: Attention['state']): number => items.filter((item) => item.state === state).length
  const parts = [
    [count('waiting'), count('waiting') === 1 ? 'needs you' : 'need you'],
    [count('failed'), 'failed'],
    [count('completed'), 'unread'],
    [count('running'), 'working'],
  ] as const
  return parts.flatMap(([many, words]) => (many > 0 ? `${many} ${words}` : [])).join(', ')
}

/** What waits comes first, as it holds work up. */
export function byUrgency(a: Attention, b: Attention): number {
  const rank = (item: Attention): number => (item.state === 'waiting' ? 0 : isUnread(item) ? 1 : 2)
  return rank(a) - rank(b)
}

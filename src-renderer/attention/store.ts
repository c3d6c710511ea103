import { needsUser } from '@shared/activity'
import type { Attention } from '@shared/attention'
import { create } from 'zustand'
import { useSessions } from '../sessions/store'
import { NEW_TASK, useTasks } from '../tasks/store'

interface AttentionState {
  /** What runs, waits or is unread, in every workspace. Null until it has loaded. */
  items: Attention[] | null
}

export const useAttention = create<AttentionState>(() => ({ items: null }))

export function countNeedingUser({ items }: AttentionState): number {
  return items?.filter(needsUser).length ?? 0
}

export function useAttentionOf(id: string): Attention | undefined {
  return useAttention(({ items }) => items?.find((item) => item.id === id))
}

/** The conversation or the task that is on screen. */
export function shownId(): string | null {
  const taskId = useTasks.getState().openId
  return taskId === NEW_TASK ? null : (taskId ?? useSessions.getState().openId)
}

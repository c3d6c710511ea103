import type { Attention } from '@shared/attention'
import { create } from 'zustand'
import { NEEDS_YOU } from '../tasks/looks'
import type { Look } from '../ui/look'
import { lookOf } from './looks'

export interface AttentionToast {
  /** A conversation's or a task's. Each has one toast at most. */
  id: string
  subject: 'Session' | 'Task' | 'Background command'
  look: Look
  text: string
}

/** What has come to need the user out of sight. It stays until it is seen, settled or dismissed. */
export const useAttentionToasts = create<{ toasts: AttentionToast[] }>(() => ({ toasts: [] }))

export function toastState(item: Attention): void {
  add({ id: item.id, subject: item.task ? 'Task' : 'Session', look: lookOf(item), text: item.title })
}

export function toastQuestion(id: string, text: string): void {
  add({ id, subject: 'Background command', look: NEEDS_YOU, text })
}

export function dismissToast(id: string): void {
  const { toasts } = useAttentionToasts.getState()
  const left = toasts.filter((toast) => toast.id !== id)
  if (left.length < toasts.length) useAttentionToasts.setState({ toasts: left })
}

function add(toast: AttentionToast): void {
  dismissToast(toast.id)
  useAttentionToasts.setState(({ toasts }) => ({ toasts: [...toasts, toast] }))
}

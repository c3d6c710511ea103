import { create } from 'zustand'
import { messageOf } from '@shared/words'

/** Failures that have no place of their own on screen. They stay until dismissed. */
export const useErrors = create<{ messages: string[] }>(() => ({ messages: [] }))

export function showError(error: unknown): void {
  const message = messageOf(error)
  useErrors.setState(({ messages }) => ({ messages: [...new Set([...messages, message])].slice(-3) }))
}

export function dismissError(message: string): void {
  useErrors.setState(({ messages }) => ({ messages: messages.filter((other) => other !== message) }))
}

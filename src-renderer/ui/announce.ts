import { create } from 'zustand'

export const useAnnouncement = create<{ text: string }>(() => ({ text: '' }))

/** For a screen reader: a change of status that takes no focus. */
export function announce(text: string): void {
  useAnnouncement.setState({ text })
}

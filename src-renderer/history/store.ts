import { create } from 'zustand'

interface HistoryState {
  isOpen: boolean
  /** Goes up when what is on screen may be out of date. */
  revision: number
}

export const useHistory = create<HistoryState>(() => ({ isOpen: false, revision: 0 }))

export function openHistory(): void {
  useHistory.setState({ isOpen: true })
}

export function closeHistory(): void {
  useHistory.setState({ isOpen: false })
}

export function refreshHistory(): void {
  useHistory.setState(({ revision }) => ({ revision: revision + 1 }))
}

import { create } from 'zustand'

/** `path` is relative to the workspace. */
export interface OpenFile {
  path: string
  line?: number
  /** The last line of a range. */
  endLine?: number
}

/** `wantsFocus` is set where the user has just opened it, and not where it is restored. */
export const useOpenFile = create<{ file: OpenFile | null; wantsFocus?: boolean }>(() => ({ file: null }))

export const useQuickOpen = create<{ isOpen: boolean }>(() => ({ isOpen: false }))

export function openFile(path: string, line?: number, endLine?: number): void {
  useOpenFile.setState({ file: { path, line, endLine }, wantsFocus: true })
}

/** Shows it, and leaves the focus where it is. */
export function peekAtFile(path: string): void {
  useOpenFile.setState({ file: { path }, wantsFocus: false })
}

export function closeFile(): void {
  useOpenFile.setState({ file: null, wantsFocus: false })
}

export function openQuickOpen(): void {
  useQuickOpen.setState({ isOpen: true })
}

export function closeQuickOpen(): void {
  useQuickOpen.setState({ isOpen: false })
}

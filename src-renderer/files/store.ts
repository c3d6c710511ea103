import { create } from 'zustand'
import type { FilePlace } from '@shared/file-place'

/** `path` is relative to the workspace. */
export type OpenFile = FilePlace

/** `wantsFocus` is set where the user has just opened it, and not where it is restored. */
export const useOpenFile = create<{ file: OpenFile | null; wantsFocus?: boolean }>(() => ({ file: null }))

export const useQuickOpen = create<{ isOpen: boolean }>(() => ({ isOpen: false }))

const MAX_RECENT = 10
let recent: string[] = []

/** The last first. They may be gone, or of another workspace. */
export function recentFiles(): string[] {
  return recent
}

function show(file: OpenFile, wantsFocus: boolean): void {
  recent = [...new Set([file.path, ...recent])].slice(0, MAX_RECENT)
  useOpenFile.setState({ file, wantsFocus })
}

export function openFile(path: string, line?: number, endLine?: number): void {
  show({ path, line, endLine }, true)
}

/** Shows it, and leaves the focus where it is. */
export function peekAtFile(path: string): void {
  show({ path }, false)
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

import { create } from 'zustand'

/** `path` is relative to the workspace. */
export const useOpenFile = create<{ file: { path: string; line?: number } | null }>(() => ({ file: null }))

export function openFile(path: string, line?: number): void {
  useOpenFile.setState({ file: { path, line } })
}

export function openQuickOpen(): void {}

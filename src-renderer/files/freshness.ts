import { create } from 'zustand'

const useRevision = create<number>(() => 0)

/** Nothing watches the disk. This is called after any session's change, undo or turn, and when the window gets the focus. */
export function filesMayHaveChanged(): void {
  useRevision.setState((revision) => revision + 1)
}

/** Returns the way to stop. */
export function onFilesChanged(listener: () => void): () => void {
  // Adding the same listener again does nothing.
  window.addEventListener('focusout', noteLeftTerminal)
  return useRevision.subscribe(listener)
}

/** The user may have changed files there, without the window ever losing the focus. */
function noteLeftTerminal({ target }: FocusEvent): void {
  if (target instanceof Element && target.closest('[data-terminal]')) filesMayHaveChanged()
}

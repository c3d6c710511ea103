import { editDraft, useDrafts } from './store'

const PREFIX = 'loom-draft:'

/** Unsent text lasts through a reload. Images are too large for the page's storage. */
export function keepDraftsThroughReload(): void {
  for (const name of Object.keys(sessionStorage).filter((name) => name.startsWith(PREFIX))) {
    editDraft(name.slice(PREFIX.length), { text: sessionStorage.getItem(name) ?? '' })
  }
  window.addEventListener('pagehide', () => {
    for (const [key, { text }] of Object.entries(useDrafts.getState().drafts)) {
      if (text === '') sessionStorage.removeItem(PREFIX + key)
      else sessionStorage.setItem(PREFIX + key, text)
    }
  })
}

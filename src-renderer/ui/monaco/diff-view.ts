import { lazyComponent } from '../lazy-component'

/** Fills its parent. Give it a new `key` for another pair of texts. */
export const DiffView = lazyComponent(async () => (await import('./diff-editor')).MonacoDiff, {
  failure: 'The diff cannot be shown',
  loading: 'Loading the diff…',
})

/** Loads the editor in idle time, so that the first diff does not wait for it. */
export function warmUpDiffView(): void {
  if ('requestIdleCallback' in window) requestIdleCallback(DiffView.load, { timeout: 2000 })
  else DiffView.load()
}

import { showError } from './errors'

/** Runs one `load` at a time. However often it is asked for meanwhile, one more follows, so the last one is fresh. */
export function coalesced(load: () => Promise<void>): () => void {
  let isLoading = false
  let isOutdated = false
  return function request(): void {
    isOutdated = isLoading
    if (isLoading) return
    isLoading = true
    void load()
      .catch(showError)
      .finally(() => {
        isLoading = false
        if (isOutdated) request()
      })
  }
}

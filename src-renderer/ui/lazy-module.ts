import { useEffect } from 'react'
import { createStore, useStore } from 'zustand'
import { messageOf } from '@shared/words'

interface Loaded<Module> {
  module?: Module
  error?: string
}

export interface LazyModule<Module> {
  load(): void
  /** Why it did not load. Asking does not load it. */
  useError(): string | undefined
  useModule(): Loaded<Module>
}

/**
 * Heavy code that loads on first use. Unlike Suspense, it shows the result as soon as it is there. Chromium
 * remembers a failed import for the life of the page, so the way to try again is a reload.
 */
export function lazyModule<Module>(importModule: () => Promise<Module>): LazyModule<Module> {
  const store = createStore<Loaded<Module>>(() => ({}))
  let loading: Promise<void> | undefined

  function load(): void {
    loading ??= importModule().then(
      (module) => store.setState({ module }),
      (error) => store.setState({ error: messageOf(error) }),
    )
  }

  function useError(): string | undefined {
    return useStore(store, ({ error }) => error)
  }

  function useModule(): Loaded<Module> {
    useEffect(load, [])
    return useStore(store)
  }

  return { load, useError, useModule }
}

import { useEffect } from 'react'
import { createStore, useStore } from 'zustand'
import { messageOf } from './errors'

interface Loaded<Module> {
  module?: Module
  error?: string
}

export interface LazyModule<Module> {
  load(): void
  useModule(): Loaded<Module>
}

/** Heavy code that loads on first use. Unlike Suspense, it shows the result as soon as it is there. */
export function lazyModule<Module>(importModule: () => Promise<Module>): LazyModule<Module> {
  const store = createStore<Loaded<Module>>(() => ({}))
  let loading: Promise<void> | undefined

  function load(): void {
    loading ??= importModule().then(
      (module) => store.setState({ module }),
      (error) => store.setState({ error: messageOf(error) }),
    )
  }

  function useModule(): Loaded<Module> {
    useEffect(load, [])
    return useStore(store)
  }

  return { load, useModule }
}

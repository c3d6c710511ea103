import type { ComponentType, ReactNode } from 'react'
import { Failed, Loading } from './feedback'
import { lazyModule } from './lazy-module'

interface Words {
  /** The title, should it not load. */
  failure: string
  loading?: string
}

/** A component whose code loads when it is first drawn, or at `load`. */
export function lazyComponent<Props extends object>(
  importComponent: () => Promise<ComponentType<Props>>,
  words: Words,
): ComponentType<Props> & { load(): void } {
  const code = lazyModule(importComponent)
  function Lazy(props: Props): ReactNode {
    const { module: Component, error } = code.useModule()
    return Component ? <Component {...props} /> : <NotLoaded {...words} error={error} />
  }
  return Object.assign(Lazy, { load: code.load })
}

/** Stands in for a lazy module that is on its way, or has failed. */
export function NotLoaded({
  failure,
  loading = 'Loading…',
  error,
}: Words & { error: string | undefined }): ReactNode {
  if (error === undefined) return <Loading>{loading}</Loading>
  return <Failed title={failure} error={error} retry={() => location.reload()} />
}

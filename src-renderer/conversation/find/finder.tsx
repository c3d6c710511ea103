import { type RefObject, useEffect } from 'react'
import { showError } from '../../ui/errors'
import { lazyModule } from '../../ui/lazy-module'
import type { Scroller } from '../scroll/scroller'
import { closeFind } from './store'

const finding = lazyModule(() => import('./finding'))

/** Searches and marks for as long as it is mounted. */
export function Finder({ scroller }: { scroller: RefObject<Scroller | null> }): null {
  const { module, error } = finding.useModule()
  useEffect(
    () => (module && scroller.current ? module.startFinding(scroller.current) : undefined),
    [module, scroller],
  )
  useEffect(() => {
    if (error === undefined) return
    closeFind()
    showError(`Find did not load: ${error}. Reload the window, and try again.`)
  }, [error])
  return null
}

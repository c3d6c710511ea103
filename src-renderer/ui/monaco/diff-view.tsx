import type { ReactNode } from 'react'
import { Failed, Loading } from '../feedback'
import { lazyModule } from '../lazy-module'
import type { DiffEditorProps } from './diff-editor'

const monaco = lazyModule(() => import('./diff-editor'))

/** Loads the editor in idle time, so that the first diff does not wait for it. */
export function warmUpDiffView(): void {
  if ('requestIdleCallback' in window) requestIdleCallback(monaco.load, { timeout: 2000 })
  else monaco.load()
}

/** Fills its parent. Give it a new `key` for another pair of texts. */
export function DiffView(props: DiffEditorProps): ReactNode {
  const { module, error } = monaco.useModule()
  if (error) return <Failed title="The diff cannot be shown" error={error} retry={() => location.reload()} />
  return module ? <module.MonacoDiff {...props} /> : <Loading>Loading the diff…</Loading>
}

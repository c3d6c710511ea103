import type { ReactNode } from 'react'
import { Failed, Loading } from '../ui/feedback'
import { lazyModule } from '../ui/lazy-module'

const browser = lazyModule(() => import('./file-browser'))

export function FilesPanel({ workspace }: { workspace: string }): ReactNode {
  const { module, error } = browser.useModule()
  if (error) return <Failed title="The files did not load" error={error} retry={() => location.reload()} />
  return module ? <module.FileBrowser workspace={workspace} /> : <Loading>Loading the files…</Loading>
}

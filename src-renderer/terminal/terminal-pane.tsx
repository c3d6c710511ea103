import type { ReactNode } from 'react'
import { Failed, Loading } from '../ui/feedback'
import { lazyModule } from '../ui/lazy-module'

const terminals = lazyModule(() => import('./terminals'))

export function TerminalPane({ workspace }: { workspace: string }): ReactNode {
  const { module, error } = terminals.useModule()
  if (error !== undefined)
    return <Failed title="The terminal did not load" error={error} retry={() => location.reload()} />
  return module ? (
    <module.Terminals key={workspace} workspace={workspace} />
  ) : (
    <Loading>Opening the terminal…</Loading>
  )
}

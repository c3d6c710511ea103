import type { ReactNode } from 'react'
import { lazyComponent } from '../ui/lazy-component'

const Terminals = lazyComponent(async () => (await import('./terminals')).Terminals, {
  failure: 'The terminal did not load',
  loading: 'Opening the terminal…',
})

export function TerminalPane({ workspace }: { workspace: string }): ReactNode {
  return <Terminals key={workspace} workspace={workspace} />
}

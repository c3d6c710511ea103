import type { ReactNode } from 'react'
import { lazyModule } from '../ui/lazy-module'
import { Picker } from '../ui/picker'
import { closeQuickOpen, useQuickOpen } from './store'

const list = lazyModule(() => import('./quick-list'))

export function QuickOpen({ workspace }: { workspace: string }): ReactNode {
  return (
    useQuickOpen(({ isOpen }) => isOpen) && (
      <Picker
        key={workspace}
        title="Go to a file"
        label="File"
        list={list}
        failure="The search did not load"
        onClose={closeQuickOpen}
      >
        {({ QuickList }, early) => <QuickList workspace={workspace} early={early} />}
      </Picker>
    )
  )
}

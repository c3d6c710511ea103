import { type ReactNode, useState } from 'react'
import { Failed, Loading } from '../ui/feedback'
import { isSubmitKey } from '../ui/keys'
import { lazyModule } from '../ui/lazy-module'
import { Modal } from '../ui/modal'
import { closeQuickOpen, useQuickOpen } from './store'

const list = lazyModule(() => import('./quick-list'))

export function QuickOpen({ workspace }: { workspace: string }): ReactNode {
  return useQuickOpen(({ isOpen }) => isOpen) && <Picker key={workspace} workspace={workspace} />
}

/** The box is there before its list, so that no key is lost. */
function Picker({ workspace }: { workspace: string }): ReactNode {
  const { module, error } = list.useModule()
  const [early, setEarly] = useState({ text: '', isSubmitted: false })
  return (
    <Modal title="Go to a file" size="medium" bare onClose={closeQuickOpen}>
      {module && <module.QuickList workspace={workspace} early={early} />}
      {error && <Failed title="The search did not load" error={error} retry={() => location.reload()} />}
      {!module && !error && (
        <>
          <input
            className="offscreen"
            aria-label="File"
            data-first-focus
            value={early.text}
            onChange={({ target }) => setEarly({ text: target.value, isSubmitted: false })}
            onKeyDown={(event) => isSubmitKey(event.nativeEvent) && setEarly({ ...early, isSubmitted: true })}
          />
          <Loading>Loading…</Loading>
        </>
      )}
    </Modal>
  )
}

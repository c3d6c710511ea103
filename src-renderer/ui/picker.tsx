import { type ReactNode, useState } from 'react'
import { isSubmitKey } from './keys'
import { NotLoaded } from './lazy-component'
import type { LazyModule } from './lazy-module'
import { Modal } from './modal'

/** What was typed before the list had loaded. */
export interface EarlyKeys {
  text: string
  isSubmitted: boolean
}

interface PickerProps<Module> {
  title: string
  /** Of its text box. */
  label: string
  list: LazyModule<Module>
  /** The title, should the list not load. */
  failure: string
  onClose(): void
  children(module: Module, early: EarlyKeys): ReactNode
}

/** A dialog to choose by typing. A box that is not seen takes the keys while its list loads, so that none is lost. */
export function Picker<Module>({
  title,
  label,
  list,
  failure,
  onClose,
  children,
}: PickerProps<Module>): ReactNode {
  const { module, error } = list.useModule()
  const [early, setEarly] = useState<EarlyKeys>({ text: '', isSubmitted: false })
  return (
    <Modal title={title} size="medium" bare onClose={onClose}>
      {!module && !error && (
        <input
          className="offscreen"
          aria-label={label}
          data-first-focus
          value={early.text}
          onChange={({ target }) => setEarly({ text: target.value, isSubmitted: false })}
          onKeyDown={(event) => isSubmitKey(event.nativeEvent) && setEarly({ ...early, isSubmitted: true })}
        />
      )}
      {module ? children(module, early) : <NotLoaded failure={failure} error={error} />}
    </Modal>
  )
}

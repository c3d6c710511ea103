import type { ComponentProps, MouseEvent, ReactNode } from 'react'
import { Button } from '../ui/button'
import { useArmed } from '../ui/use-armed'
import { type Reversal, reverse } from './store'

/** Undo turns into Redo under the pointer, so the second half of a double click must do nothing. */
export function ReverseButton({
  action,
  scope,
  ...rest
}: Reversal & ComponentProps<typeof Button>): ReactNode {
  const armed = useArmed(action)

  function onClick({ detail: clicks }: MouseEvent): void {
    if (armed && clicks < 2) void reverse({ action, scope })
  }

  // Not `disabled`, which would drop the keyboard's focus.
  return <Button aria-disabled={!armed} onClick={onClick} {...rest} />
}

import type { Scope } from '@shared/change-operations'
import { Eye } from 'lucide-react'
import type { ComponentProps, MouseEvent, ReactNode } from 'react'
import { Button, IconButton } from '../ui/button'
import { useArmed } from '../ui/use-armed'
import { actionFor, type Group } from './groups'
import { ACTIONS } from './looks'
import { openPreview, type Reversal, reverse, useChanges } from './store'

type ButtonProps = ComponentProps<typeof Button>

/**
 * For a button whose meaning changes under the pointer: the second half of a double click does nothing. It is also
 * off while an undo or redo is under way.
 */
export function ArmedButton({ subject, onClick, ...rest }: { subject: string } & ButtonProps): ReactNode {
  const isIdle = useChanges(({ reversing }) => reversing === null)
  const armed = useArmed(subject) && isIdle

  function onArmedClick(event: MouseEvent<HTMLButtonElement>): void {
    if (armed && event.detail < 2) onClick?.(event)
  }

  // Not `disabled`, which would drop the keyboard's focus.
  return <Button aria-disabled={!armed} onClick={onArmedClick} {...rest} />
}

export function ReverseButton({ action, scope, ...rest }: Reversal & ButtonProps): ReactNode {
  return <ArmedButton subject={action} onClick={() => reverse({ action, scope })} {...rest} />
}

/** `name` completes the label: "Undo src/app.ts". */
export function ReverseIcon({ name, ...reversal }: Reversal & { name: string }): ReactNode {
  const { icon, label } = ACTIONS[reversal.action]
  const text = `${label} ${name}`
  return (
    <ReverseButton
      look="quiet"
      className="icon-only"
      icon={icon}
      aria-label={text}
      title={text}
      {...reversal}
    />
  )
}

export function PreviewIcon({ name, ...reversal }: Reversal & { name: string }): ReactNode {
  const label = `Preview the ${reversal.action} of ${name}`
  return <IconButton icon={Eye} label={label} onClick={() => openPreview(reversal)} />
}

interface GroupActionsProps {
  group: Group
  scope: Scope
  name: string
  /** Replaces the main button's icon: "Undo turn". */
  noun?: string
}

/** A group that is partly undone can go both ways. */
export function GroupActions({ group, scope, name, noun }: GroupActionsProps): ReactNode {
  if (group.changes.length === 0) return null
  const action = actionFor(group)
  const { label } = ACTIONS[action]
  return (
    <>
      {action === 'undo' && group.undone > 0 && <ReverseIcon action="redo" scope={scope} name={name} />}
      <PreviewIcon action={action} scope={scope} name={name} />
      {noun ? (
        <ReverseButton look="quiet" aria-label={`${label} ${name}`} action={action} scope={scope}>
          {label} {noun}
        </ReverseButton>
      ) : (
        <ReverseIcon action={action} scope={scope} name={name} />
      )}
    </>
  )
}

/** Redoes the latest undo, whatever it took. */
export function RedoLatest(): ReactNode {
  return <ReverseIcon action="redo" scope={{}} name="the latest undo" />
}

import { type ActionId, ACTIONS } from '@shared/actions'
import { type Shortcut, shortcutOf } from './keys'

/** Undefined where the action has no key here. */
export function keyOf(id: ActionId): Shortcut | undefined {
  const { keys, keyNeedsApp } = ACTIONS[id]
  return keys && (window.loom || !keyNeedsApp) ? shortcutOf(keys) : undefined
}

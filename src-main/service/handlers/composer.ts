import type { Engine } from '../engine'
import type { Turns } from '../turns'
import type { HandlersFor } from './handlers'

export function composerHandlers(
  _engine: Engine,
  _turns: Turns,
): HandlersFor<'drafts' | 'inbox' | 'composer'> {
  return {}
}

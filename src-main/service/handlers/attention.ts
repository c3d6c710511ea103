import type { Engine } from '../engine'
import type { Turns } from '../turns'
import type { HandlersFor } from './handlers'

export function attentionHandlers(_engine: Engine, _turns: Turns): HandlersFor<'attention'> {
  return {}
}

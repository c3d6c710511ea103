import type { Engine } from '../engine'
import type { Turns } from '../turns'
import type { HandlersFor } from './handlers'

export function fileHandlers(_engine: Engine, _turns: Turns): HandlersFor<'files'> {
  return { 'files.find': async () => ({ items: [] }) }
}

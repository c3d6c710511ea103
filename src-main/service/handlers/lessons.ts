import { LoomError } from '../../errors'
import type { Engine } from '../engine'
import type { HandlersFor } from './handlers'

export function lessonHandlers(_engine: Engine): HandlersFor<'lessons'> {
  const none = (): Promise<never> => Promise.reject(new LoomError('not_found', 'There is no such lesson.'))
  return {
    'lessons.list': async () => ({ items: [], next_cursor: null }),
    'lessons.edit': none,
    'lessons.delete': none,
  }
}

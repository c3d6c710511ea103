import type { Lesson } from '@shared/lessons'
import { switchLearning } from '../../config/edit-config'
import type { StoredLesson } from '../../store/lessons'
import { offerOf } from '../../tasks/learning/offer'
import type { Engine } from '../engine'
import { existingFolder, workspaceFilter } from '../folders'
import { learnKeysOutsideTurn } from '../learn-keys'
import { isLearning, keepLesson } from '../learning/lessons'
import type { HandlersFor } from './handlers'

export function lessonHandlers(engine: Engine): HandlersFor<'lessons'> {
  const { store } = engine

  async function offeredIn(workspace: string): Promise<number[]> {
    if (!(await isLearning(engine, workspace))) return []
    return offerOf(await store.lessons.of(workspace, Date.now())).offered.map(({ id }) => id)
  }

  async function shown(lesson: StoredLesson): Promise<Lesson> {
    return { ...lesson, offered: (await offeredIn(lesson.workspace)).includes(lesson.id) }
  }

  return {
    async 'lessons.list'({ workspace, ...query }) {
      const page = await store.lessons.list(query, await workspaceFilter(workspace), Date.now())
      const workspaces = new Set(page.items.map((lesson) => lesson.workspace))
      const offered = new Set((await Promise.all([...workspaces].map(offeredIn))).flat())
      return { ...page, items: page.items.map((lesson) => ({ ...lesson, offered: offered.has(lesson.id) })) }
    },

    async 'lessons.add'({ workspace, text }) {
      const folder = await existingFolder(workspace)
      await learnKeysOutsideTurn(engine, { workspace: folder }, text)
      return shown((await keepLesson(engine, folder, { kind: 'preference', text })).lesson)
    },

    async 'lessons.edit'({ id, text }) {
      const { workspace, kind } = await store.lessons.get(id)
      await learnKeysOutsideTurn(engine, { workspace }, text)
      return shown(await store.lessons.put(workspace, { kind, text }, Date.now(), id))
    },

    'lessons.delete': ({ id }) => store.lessons.delete(id).then(() => ({})),

    'lessons.switch': ({ on }) => switchLearning(engine.home, on).then(() => ({})),

    'lessons.status': async ({ workspace }) => ({
      on: await isLearning(engine),
      here: await isLearning(engine, await workspaceFilter(workspace)),
    }),
  }
}

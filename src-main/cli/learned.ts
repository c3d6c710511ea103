import { ageInWords, type Lesson } from '@shared/lessons'
import { allItems } from '@shared/page'
import { counted } from '@shared/words'
import { LoomError } from '../errors'
import { existingFolder } from '../service/folders'
import type { Service } from '../service/service'
import type { ListOptions } from './commands/options'
import { print, printJson } from './print'
import { tableLines } from './terminal-text'
import { NOBODY, withService } from './with-service'

const NOTHING_YET = 'Nothing learned yet. Say what should last, such as "Always use tabs", and Loom keeps it.'
const IS_OFF = 'Nothing is learned or offered: the config has "learning: off", or cannot be read.'
const USAGE = '/learned add TEXT, /learned edit ID TEXT, /learned delete ID'

export function listLessons({ workspace, json }: ListOptions): Promise<number> {
  return withService(NOBODY, async (service) => {
    const lessons = await lessonsOf(service, workspace)
    // A folder that is gone may still have lessons. One with none is more likely mistyped.
    if (lessons.length === 0 && workspace !== undefined) await existingFolder(workspace)
    return json ? printJson(lessons) : print(`${(await describe(service, lessons, workspace)).join('\n')}\n`)
  })
}

export function addLesson(text: string, { workspace = '.', json }: ListOptions): Promise<number> {
  return withService(NOBODY, async (service) => {
    const lesson = await service.call('lessons.add', { workspace, text })
    return json ? printJson(lesson) : print(`Kept as lesson ${lesson.id}.\n`)
  })
}

export function editLesson(id: number, text: string, { workspace, json }: ListOptions): Promise<number> {
  return withService(NOBODY, async (service) => {
    await requireLessons(service, [id], workspace)
    const lesson = await service.call('lessons.edit', { id, text })
    return json ? printJson(lesson) : print(`Changed lesson ${id}.\n`)
  })
}

export function deleteLessons(given: number[], { workspace, json }: ListOptions): Promise<number> {
  const ids = [...new Set(given)]
  return withService(NOBODY, async (service) => {
    await requireLessons(service, ids, workspace)
    for (const id of ids) await service.call('lessons.delete', { id })
    return json ? printJson(ids.map((id) => ({ id }))) : print(`Deleted ${counted(ids.length, 'lesson')}.\n`)
  })
}

/** `/learned` in a conversation. Gives the lines to show. */
export async function slashLearned(service: Service, workspace: string, argument: string): Promise<string[]> {
  if (argument === '')
    return [...(await describe(service, await lessonsOf(service, workspace), workspace)), USAGE]
  const [, added] = /^add\s+(.+)$/s.exec(argument) ?? []
  if (added) return [`Kept as lesson ${(await service.call('lessons.add', { workspace, text: added })).id}.`]

  const [, number, text] =
    /^edit\s+(\d{1,15})\s+(.+)$/s.exec(argument) ?? /^delete\s+(\d{1,15})$/.exec(argument) ?? []
  if (number === undefined) throw new LoomError('invalid_input', `Use /learned alone, or ${USAGE}.`)
  const id = Number(number)
  await requireLessons(service, [id], workspace)
  await (text === undefined
    ? service.call('lessons.delete', { id })
    : service.call('lessons.edit', { id, text }))
  return [`${text === undefined ? 'Deleted' : 'Changed'} lesson ${id}.`]
}

function lessonsOf(service: Service, workspace: string | undefined): Promise<Lesson[]> {
  return allItems((page) => service.call('lessons.list', { workspace, ...page }))
}

/** A mistyped number must not reach another workspace's lesson, or leave a list half deleted. */
async function requireLessons(service: Service, ids: number[], workspace: string | undefined): Promise<void> {
  const known = new Set((await lessonsOf(service, workspace)).map(({ id }) => id))
  const missing = ids.find((id) => !known.has(id))
  if (missing === undefined) return
  const where = workspace === undefined ? '' : ' in this workspace'
  throw new LoomError('not_found', `There is no lesson ${missing}${where}. List them to see their numbers.`)
}

async function describe(service: Service, lessons: Lesson[], only: string | undefined): Promise<string[]> {
  const { here } = await service.call('lessons.status', { workspace: only })
  if (lessons.length === 0) return [here ? NOTHING_YET : IS_OFF]
  const rows = lessons.map(({ id, kind, created_at, offered, workspace, text }) => [
    ...[String(id), kind, ageInWords(created_at), offered ? 'yes' : 'no'],
    ...(only === undefined ? [workspace, text] : [text]),
  ])
  const heading = ['ID', 'KIND', 'LEARNED', 'OFFERED', ...(only === undefined ? ['WORKSPACE'] : []), 'LESSON']
  return [...tableLines([heading, ...rows]), ...(here ? [] : [IS_OFF])]
}

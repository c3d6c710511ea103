import { expect } from 'vitest'
import { Driver } from '../../../src-main/service/testing/driver'
import { restoreHome, STORED_FILES, type StoredFormat } from '../../../src-main/service/testing/stored-home'
import { MIGRATIONS } from '../../../src-main/store/migrations'
import { historyOf, inDatabase } from '../checks'
import { asLeft, type Way } from './aftermath'
import { changeIn } from './aim'
import { digestOf, type Draw, setStage, type Stage } from './scene'
import { untouched } from './turns'
import { factsOf, Victim } from './victim'

export const OLDER_FORMATS = (Object.keys(STORED_FILES).map(Number) as StoredFormat[]).filter(
  (format) => format < MIGRATIONS.length,
)

function opening(stage: Stage): Victim {
  return Victim.doing(stage, ['sessions'], () => Promise.resolve())
}

function formatOf(home: string): unknown {
  return inDatabase(asLeft(home), (db) => db.pragma('user_version', { simple: true }))
}

async function storedStage(draw: Draw, format: StoredFormat): Promise<Stage & { session: string }> {
  const stage = await setStage(draw, { files: STORED_FILES[format] })
  // The receiver that a stored home names is long gone.
  const quiet = format >= 8 ? 'DELETE FROM webhooks; UPDATE tasks SET callback_url = NULL;' : ''
  return { ...stage, session: restoreHome(stage, format, `${quiet} PRAGMA journal_mode = WAL`) }
}

export function migration(format: StoredFormat): Way {
  return async (draw) => {
    // The same home, opened in peace, shows what an undo of everything must give.
    const twin = await storedStage(draw, format)
    await (await Driver.open(twin, { id: twin.session })).undo()
    const scene = { ...(await storedStage(draw, format)), first: digestOf(twin.workspace) }
    const same = untouched(scene)
    const earlier = historyOf(asLeft(scene.home), scene.session).flatMap(factsOf)
    const opened = changeIn([scene.home], /^state\.db-shm$/)
    const victim = await opening(scene).kill(opened, draw.delay * (14 - format))
    const found = formatOf(scene.home)
    expect([format, MIGRATIONS.length]).toContain(found)
    return { ...same, victim, earlier, isInside: found === format }
  }
}

/** Half of these aim at SQLite's first write, which uses a journal that no later one does. */
export const newHome: Way = async (draw) => {
  const scene = { ...(await setStage(draw)), first: {} }
  const [file, spanMs] = draw.event < 0.5 ? [/-journal$/, 2] : [/^state\.db$/, 20]
  const victim = await opening(scene).kill(changeIn([scene.home], file), draw.delay * spanMs)
  const found = formatOf(scene.home)
  expect([0, MIGRATIONS.length]).toContain(found)
  return { ...untouched(scene), victim, isInside: found === 0 }
}

import { readdirSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { inDatabase } from '../checks'
import { type Aftermath, asLeft, expectNoDamage, type Way } from './aftermath'
import { changeIn, until } from './aim'
import { Victim } from './victim'

const UNSETTLED = `SELECT 1 FROM operations WHERE state = 'pending'
  UNION SELECT 1 FROM watches WHERE state != 'closed' UNION SELECT 1 FROM sessions WHERE owner IS NOT NULL`

const OWNER = /^[\da-f-]{36}$/

/** Where a recovery first shows, and about how long it takes from there. */
type Sign = (scene: Aftermath['scene']) => [event: Promise<void>, spanMs: number]

export const takingBack: Sign = ({ workspace }) => {
  const entries = readdirSync(workspace, { recursive: true, withFileTypes: true })
  const folders = entries
    .filter((entry) => entry.isDirectory())
    .map(({ parentPath, name }) => join(parentPath, name))
  return [changeIn([workspace, ...folders]), 30]
}

/** Its first write stores what the command had changed. */
export const secondLook: Sign = ({ home }) => {
  const writtenAt = (): number | undefined =>
    statSync(join(home, 'state.db-wal'), { throwIfNoEntry: false })?.mtimeMs
  const before = writtenAt()
  return [until(() => writtenAt() !== before), 4]
}

export const closingTurn: Sign = ({ home }) => [changeIn([join(home, 'locks')], OWNER), 4]

/** Kills the Loom that mends what `way` left. */
export function recoveryFrom(way: Way, sign: Sign): Way {
  return async (draw) => {
    const aftermath = await way(draw)
    const { scene } = aftermath
    await expectNoDamage(aftermath)
    const [event, spanMs] = sign(scene)
    const second = await Victim.doing(scene, ['sessions'], () => Promise.resolve()).kill(
      event,
      draw.delay * spanMs,
    )
    const isUnsettled = inDatabase(asLeft(scene.home), (db) => db.prepare(UNSETTLED).get() !== undefined)
    return { ...aftermath, isInside: second.wasKilled && isUnsettled }
  }
}

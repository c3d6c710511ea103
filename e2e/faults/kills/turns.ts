import { join } from 'node:path'
import { call } from '../../../src-main/service/testing/fixture'
import { prose } from '../../../src-main/service/testing/small-window'
import { tempFolder } from '../../../src-main/testing/temp'
import type { Step } from '../../model-server'
import { FOREVER, gate } from '../../model-server/gate'
import { historyOf, inDatabase } from '../checks'
import { type Aftermath, asLeft, type Way } from './aftermath'
import { changeIn, itemAt, until } from './aim'
import { digestOf, type Draw, numbered, type Scene, setScene } from './scene'
import { Victim } from './victim'

/** Plays the steps and then never answers, so that the turn cannot end. Resolves when `target` is asked for. */
export function play({ server }: Scene, steps: Step[], target = steps[0]): Promise<void> {
  const asked = gate()
  const queue = [...steps]
  server.traits.route = () => {
    const step = queue.shift()
    if (step === target) asked.open()
    return step ?? { hold: FOREVER }
  }
  return asked.held
}

export function hasPendingWrite(home: string): boolean {
  const sql = `SELECT 1 FROM operations WHERE state = 'pending'`
  return inDatabase(asLeft(home), (db) => db.prepare(sql).get() !== undefined)
}

/** For work that is not meant to touch the workspace. */
export function untouched(scene: Aftermath['scene']): Pick<Aftermath, 'scene' | 'versions' | 'outcomes'> {
  const tree = digestOf(scene.workspace)
  return { scene, versions: [tree], outcomes: [tree] }
}

export const stream: Way = async (draw) => {
  const scene = await setScene(draw, { files: numbered(3, String) })
  const same = untouched(scene)
  const steps = [0, 1, 2].map((n) => ({
    thinking: prose('thought', 60),
    text: prose(`reply ${n}`, 60),
    calls: [call.read(String(n)), call.read('earlier.txt')],
    chunkDelayMs: 2,
  }))
  const asked = play(scene, steps, itemAt(steps, draw.event))
  const victim = await Victim.inTurn(scene, 'Talk').kill(asked, draw.delay * 110)
  return { ...same, victim, isInside: await wasCutOff(scene) }
}

/** The server learns of a hang-up a moment later. */
async function wasCutOff({ server }: Scene): Promise<boolean> {
  await fetch(`${server.url}/v1/models`).then((response) => response.text())
  return server.requests.at(-1)?.aborted ?? false
}

export const writes: Way = async (draw) => {
  const large = `head\n${prose('large', 2_000_000)}`
  const fresh = prose('fresh', 30_000)
  const [old, moved] = [numbered(40, (n) => `old/${n}`), numbered(40, (n) => `new/moved/${n}`)]
  const scene = await setScene(draw, { files: { large, ...old } }, (loom) => loom.turn([call.read('large')]))
  const edited = { 'earlier.txt': 'earlier\n', large: large.replace('head', 'edited') }
  const made = { ...edited, fresh }
  const versions = [
    digestOf(scene.workspace),
    ...[{ ...edited, ...old }, { ...made, ...old }, { ...made, ...moved }, made].map((files) =>
      digestOf(tempFolder(files)),
    ),
  ]
  const steps = [
    { calls: [call.edit('large', 'head', 'edited')], folder: '', spanMs: 6 },
    { calls: [call.write('fresh', fresh)], folder: '', spanMs: 2 },
    { calls: [call.move('old', 'new/moved'), call.read('earlier.txt')], folder: '', spanMs: 60 },
    { calls: [call.delete('new'), call.read('earlier.txt')], folder: 'new/moved', spanMs: 12 },
  ]
  const target = itemAt(steps, draw.event)
  const begun = play(scene, steps, target).then(() => changeIn([join(scene.workspace, target.folder)]))
  const victim = await Victim.inTurn(scene, 'Write').kill(begun, draw.delay * target.spanMs)
  const shown = victim.acknowledged.filter((fact) => /^tool (Edited|Created|Moved|Deleted)/.test(fact))
  const outcomes = versions.slice(shown.length)
  return { scene, victim, versions, outcomes, isInside: hasPendingWrite(scene.home) }
}

/** A session that no longer fits, since it has moved to a model with a small window. */
async function compaction(draw: Draw, begin: (scene: Scene) => Victim): Promise<Aftermath> {
  const moreModels = { small: { context_window: 12_000 } }
  const scene = await setScene(draw, { moreModels }, async (loom) => {
    for (const name of ['wool', 'flax', 'silk', 'hemp']) {
      loom.fixture.server.script({ text: prose(name, 21_000) })
      await loom.send(`Tell me of ${name}`)
      await loom.next('turn_ended')
    }
    await loom.service.call('sessions.update', { session_id: loom.id, model: 'small' })
  })
  const same = untouched(scene)
  let summaries = 0
  scene.server.traits.sideReply = () => ({ text: prose(`notes ${++summaries}`, 120), chunkDelayMs: 1 })
  void play(scene, [])
  const victim = begin(scene)
  // The summary is written in about four parts.
  const part = itemAt([1, 2, 3, 4], draw.event)
  const isShown = (): boolean =>
    summaries > 0 && victim.acknowledged.some((fact) => fact.startsWith('notice'))
  await victim.kill(
    until(() => summaries >= part || isShown()),
    draw.delay * 70,
  )
  const history = historyOf(asLeft(scene.home), scene.session)
  const isCompacted = history.some((body) => body.role === 'notice' && body.compaction)
  return { ...same, victim, isInside: summaries > 0 && !isCompacted }
}

export const compactionInTurn: Way = (draw) => compaction(draw, (scene) => Victim.inTurn(scene, 'Go on'))

export const compactionOnRequest: Way = (draw) =>
  compaction(draw, (scene) =>
    Victim.doing(
      scene,
      ['cowork', '--resume', scene.session, '-p', '/compact', '--json'],
      async (post, { ended }) => {
        await post(`/sessions/${scene.session}/compact`, {})
        await ended
      },
    ),
  )

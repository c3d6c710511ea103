import { LoomError } from '../../errors'
import { nearestName } from '../../nearest'
import { listProcesses, userProcesses } from '../../processes/catalog'
import { didYouMean } from '../../processes/format/did-you-mean'
import { quoted } from '../../processes/install/entry'
import { removePackage } from '../../processes/install/place'
import { processShelf, type Shelf, skillShelf } from '../../processes/install/shelf'
import { findSkills } from '../../skills/catalog'
import { userSkills } from '../../skills/folders'
import type { Engine } from '../engine'
import { withStaging } from './install-offers'

/** Takes one of the user's processes away. Gives notes. */
export async function uninstall(engine: Engine, name: string, workspace?: string): Promise<string[]> {
  const { home, processes, configs } = engine
  if (/[\\/]|^\./.test(name))
    throw new LoomError(
      'invalid_input',
      `${quoted(name)} is a path. Give the process's name, as "loom processes" lists it.`,
    )
  // First, so that an error in it stops the removal and does not follow it.
  const { config } = await configs.load(undefined)
  const notes = await takeOff(engine, processShelf(home), name)
  if (!notes) throw await notRemovable(engine, name, workspace)
  for (const folder of await processes.gone(name, null))
    notes.push(`It was active, and is now off, in ${folder}`)
  if ((await listProcesses({ home })).some((entry) => entry.name === name))
    notes.push(`The built-in "${name}" takes its place again.`)
  else if (config.process.default === name)
    notes.push('It is still process.default in the config. Change that, or no new work can start.')
  return notes
}

/** Takes one of the user's skills away. Gives notes. */
export async function uninstallSkill(engine: Engine, name: string, workspace?: string): Promise<string[]> {
  const { home } = engine
  const notes = await takeOff(engine, skillShelf(home), name)
  if (notes) return notes
  const skills = await findSkills({ home, workspace })
  const skill = skills.find((each) => each.name === name)
  if (skill) {
    const why = skill.source === 'workspace' ? 'belongs to this workspace' : 'is part of a larger folder'
    const message = `"${name}" ${why}, so Loom does not remove it. Delete ${skill.listedAt} yourself.`
    throw new LoomError('invalid_input', message)
  }
  const hint = didYouMean(
    name,
    skills.map((each) => each.name),
  )
  throw new LoomError(
    'not_found',
    `There is no skill ${quoted(name)} in ${userSkills(home)}.${hint} "loom skills" lists them.`,
  )
}

function takeOff(engine: Engine, shelf: Shelf, name: string): Promise<string[] | undefined> {
  return withStaging(engine, shelf, engine.closing, (staging) =>
    removePackage(name, shelf, staging, engine.closing),
  )
}

async function notRemovable(
  { home, processes }: Engine,
  name: string,
  workspace?: string,
): Promise<LoomError> {
  const entries = await processes.list(workspace)
  const source = entries.find((entry) => entry.name === name)?.source
  if (source?.kind === 'built-in')
    return new LoomError(
      'invalid_input',
      `"${name}" is built in, and cannot be removed. To stop using it: /process off`,
    )
  if (source)
    return new LoomError(
      'invalid_input',
      `"${name}" belongs to this workspace, so Loom does not remove it. Delete ${source.folder ?? source.file} yourself.`,
    )
  const own = entries.filter((entry) => entry.source.kind === 'user').map((entry) => entry.name)
  const nearest = nearestName(name, own)
  const hint = nearest
    ? `Did you mean ${nearest}?`
    : `A workspace's own process is a file there, which you delete yourself.`
  return new LoomError(
    'not_found',
    `There is no process ${quoted(name)} in ${userProcesses(home)}. ${hint} "loom processes" and "loom skills" list what there is.`,
  )
}

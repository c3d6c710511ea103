import { readdir } from 'node:fs/promises'
import { join } from 'node:path'
import { isInside, unlessCode } from '../../workspace/paths'
import { temporaryFolders } from '../../workspace/places'
import { locate, type Survey } from '../commands/survey'
import { UNREADABLE } from '../find-files'
import { Repository } from './repository'

// A push leaves the sandbox for the user's keys. Code that a sandboxed command could have written must not go along unseen.

const PUSH_HOOK = /^(pre-push|reference-transaction)$/

/** Whether this git command, which does not only read, may start such code. */
export async function mayRunPlantedCode(
  survey: Survey,
  repository: Repository,
  name: string,
): Promise<boolean> {
  if (name === 'remote' || name === 'config') return true
  // The sandbox guards the config of the workspace's repository only.
  const [own, used] = await Promise.all(
    [new Repository(survey, survey.policy.workspace), repository].map((each) => each.places()),
  )
  return own?.data !== used?.data || hasHooks(survey, repository, name === 'push' ? PUSH_HOOK : /./)
}

/** Whether a push may go to a folder that commands can write, and start code there. It needs no keys for that. */
export async function pushesIntoCode(
  survey: Survey,
  repository: Repository,
  args: string[],
): Promise<boolean> {
  const { top = repository.folder } = (await repository.places()) ?? {}
  const urls = (await repository.config())?.filter(({ key }) =>
    /\.((push)?url|(push)?remote|pushdefault)$/.test(key),
  )
  for (const word of [...args, ...(urls ?? []).map(({ value }) => value)]) {
    const given = word.replace(/^--repo=/, '').replace(/^file:\/\//, '')
    for (const spelling of [given, `${given}.git`]) {
      const { path, exists } = await locate(survey, top, spelling)
      if (!exists || !(await isWritable(survey, path))) continue
      const remote = new Repository(survey, path)
      const [there, here] = await Promise.all([remote.places(), repository.places()])
      if (!there || there.data === here?.data) continue
      if ((await hasHooks(survey, remote, /./)) || (await remote.runsOwnCode())) return true
    }
  }
  return false
}

async function hasHooks(survey: Survey, repository: Repository, wanted: RegExp): Promise<boolean> {
  const [config, places] = await Promise.all([repository.config(), repository.places()])
  if (!config || !places) return false
  // The last is Loom's own, by which a question to git starts no hook.
  const given = config.filter(({ key }) => key === 'core.hookspath').at(-2)?.value
  const { path } = await locate(survey, places.top, given ?? join(places.data, 'hooks'))
  // An earlier part, such as a checkout, may yet put a hook there.
  if (given !== undefined && (await isWritable(survey, path))) return true
  const names = (await unlessCode(readdir(path), UNREADABLE)) ?? []
  return names.some((name) => !name.includes('.') && wanted.test(name))
}

async function isWritable(survey: Survey, path: string): Promise<boolean> {
  const folders = [survey.policy.workspace, ...temporaryFolders()]
  const places = await Promise.all(folders.map((folder) => locate(survey, '/', folder)))
  return places.some((place) => isInside(place.path, path))
}

import { homedir } from 'node:os'
import { join } from 'node:path'
import { realPathsOf } from '../sandbox/disk'
import { isInside } from '../workspace/paths'

export function userSkills(home: string): string {
  return join(home, 'skills')
}

/** To open such a folder to the model would open Loom's home, or the user's. */
export async function isTooWide(folder: string, home: string): Promise<boolean> {
  return (await realPathsOf([home, homedir()])).some((path) => isInside(folder, path))
}

/** The real paths of the user's own skills, which the model may read although they are outside the workspace. */
export async function lentFolders(
  home: string,
  skills: readonly { source: string; folder: string; file: string }[],
): Promise<string[]> {
  const [root] = await realPathsOf([userSkills(home)])
  if (root === undefined || (await isTooWide(root, home))) return []
  const linked = skills
    .filter(({ source }) => source === 'user')
    .flatMap(({ folder, file }) => (isInside(folder, file) ? [folder] : [folder, file]))
  return [root, ...linked.filter((path) => !isInside(root, path))]
}

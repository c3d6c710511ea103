import { readdir } from 'node:fs/promises'
import { join } from 'node:path'
import { readUserSkills } from '../../skills/catalog'
import { userSkills } from '../../skills/folders'
import { unlessCode } from '../../workspace/paths'
import { userProcesses } from '../catalog'
import { readProcess } from '../entries'

/** A process or a skill goes by the name in its text, whatever its file or folder is called. */
export interface Shelved {
  name: string
  path: string
}

/** A folder of Loom's home that the installer fills. */
export interface Shelf {
  kind: 'process' | 'skill'
  home: string
  folder: string
  /** The caller holds the packages' lock. */
  contents(): Promise<Shelved[]>
}

export function processShelf(home: string): Shelf {
  const folder = userProcesses(home)
  async function contents(): Promise<Shelved[]> {
    const names = (await unlessCode(readdir(folder), ['ENOENT'])) ?? []
    const found: Shelved[] = []
    for (const name of names.filter((each) => !each.startsWith('.')).sort()) {
      const path = join(folder, name)
      const entry = await readProcess(path, 'user', folder)
      if (entry) found.push({ name: entry.name, path })
    }
    return found
  }
  return { kind: 'process', home, folder, contents }
}

export function skillShelf(home: string): Shelf {
  const contents = async (): Promise<Shelved[]> =>
    (await readUserSkills(home)).map(({ name, listedAt }) => ({ name, path: listedAt }))
  return { kind: 'skill', home, folder: userSkills(home), contents }
}

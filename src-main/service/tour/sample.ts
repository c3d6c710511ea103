import { mkdir, realpath, writeFile } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import firstTry from '../../../resources/sample/drafts/First try.md?raw'
import recipe from '../../../resources/sample/drafts/Lemon cake recipe.md?raw'
import posterIdeas from '../../../resources/sample/drafts/Poster ideas.md?raw'
import invitation from '../../../resources/sample/Invitation.md?raw'
import plan from '../../../resources/sample/Plan.md?raw'
import { LoomError, messageOf, systemCode } from '../../errors'

const NAME = 'Sample picnic'

export const PLAN = 'Plan.md'
export const INVITATION = 'Invitation.md'
export const DRAFTS = 'drafts'

export const SAMPLE: Record<string, string> = {
  [PLAN]: plan,
  [INVITATION]: invitation,
  [`${DRAFTS}/First try.md`]: firstTry,
  [`${DRAFTS}/Lemon cake recipe.md`]: recipe,
  [`${DRAFTS}/Poster ideas.md`]: posterIdeas,
}

/** Copies lie beside Loom's home, since no tool may write within it. `isTaken` knows the paths of deleted ones. */
export async function copySample(home: string, isTaken: (path: string) => Promise<boolean>): Promise<string> {
  const parent = `${home}-tour`
  try {
    await mkdir(parent, { recursive: true, mode: 0o700 })
    const copy = await newFolderIn(await realpath(parent), isTaken)
    for (const [name, text] of Object.entries(SAMPLE)) {
      await mkdir(dirname(join(copy, name)), { recursive: true })
      await writeFile(join(copy, name), text)
    }
    return copy
  } catch (error) {
    throw new LoomError(
      'storage',
      `The tour cannot put its sample in ${parent}: ${messageOf(error)}. Make that a folder that you can write to.`,
      { cause: error },
    )
  }
}

async function newFolderIn(parent: string, isTaken: (path: string) => Promise<boolean>): Promise<string> {
  for (let number = 1; ; number++) {
    const path = join(parent, number === 1 ? NAME : `${NAME} ${number}`)
    if (await isTaken(path)) continue
    try {
      await mkdir(path)
      return path
    } catch (error) {
      if (systemCode(error) !== 'EEXIST') throw error
    }
  }
}

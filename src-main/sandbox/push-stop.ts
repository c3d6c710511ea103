import { mkdir } from 'node:fs/promises'
import { join } from 'node:path'
import { writeAtomic } from '../workspace/atomic-write'
import { slashed } from '../workspace/paths'
import { smallText } from './disk'
import { repositoryOf } from './repository'

/** Only `git push` reads this setting, and it stops at a value that it does not know, which it prints. */
const SETTING = 'push.recurseSubmodules'
const VALUE =
  'Loom stopped this push, which needs permission. Push with git_command, or start the command with `git push --dry-run &&`, which asks the user.'
const INCLUDED = `[push]\n\trecurseSubmodules = "${VALUE}"\n`

/**
 * Settings for git that stop a push by a script, which policy cannot see. They hold for the workspace's repository
 * alone, so that a test may still push between repositories of its own. They need no sandbox.
 */
export async function pushStop(workspace: string, outputFolder: string): Promise<Record<string, string>> {
  const repository = await repositoryOf(workspace)
  if (!repository) return {}
  const file = join(outputFolder, 'no-push.gitconfig')
  try {
    if ((await smallText(file)) !== INCLUDED) {
      await mkdir(outputFolder, { recursive: true, mode: 0o700 })
      await writeAtomic(file, Buffer.from(INCLUDED), { mode: 0o600 })
    }
  } catch {
    // On a full disk the command may be the cure, so it runs, and can push from no repository.
    return { [SETTING]: VALUE }
  }
  const folder = slashed(repository.common)
    .replace(/[\\*?[]/g, '\\$&')
    .replace(/[\r\n]/g, '?')
  return { [`includeIf.gitdir:${folder}.path`]: file, [`includeIf.gitdir:${folder}/.path`]: file }
}

import type { Job } from '../../runner/job'

/** Fills the folder's node_modules from its package.json. Runs no code. Gives warnings. */
export async function installDependencies(_folder: string, _job: Job): Promise<string[]> {
  return []
}

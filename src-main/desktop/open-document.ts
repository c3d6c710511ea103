import { basename } from 'node:path'
import { shell } from 'electron'
import { LoomError } from '../errors'
import { within } from '../time-limit'

/** On Linux the answer may come only once the app is closed again. */
const START_MS = 3000

export async function openDocument(path: string): Promise<void> {
  const problem = await within(START_MS, shell.openPath(path))
  if (problem)
    throw new LoomError('not_found', `No app opened ${basename(path)}: ${problem}. Install one for its kind.`)
}

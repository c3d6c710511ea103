import { hasCode } from '../client/call'
import { loadSandbox } from '../permissions/store'
import { loadTrust } from '../trust/store'
import { loadSettings } from './store'

/** All that depends on the config. */
export async function reloadConfig(): Promise<void> {
  await Promise.all([loadSettings(), ...[loadTrust(), loadSandbox()].map(unlessConfigIsBroken)])
}

/** The settings carry that problem, and the window shows it from there. */
function unlessConfigIsBroken(loading: Promise<void>): Promise<void> {
  return loading.catch((error: unknown) => {
    if (!hasCode(error, 'bad_config')) throw error
  })
}

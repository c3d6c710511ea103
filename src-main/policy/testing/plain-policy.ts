import { join } from 'node:path'
import type { Policy } from '../policy'

/** Ask mode, with no rules and no sandbox. */
export function plainPolicy(workspace: string, home: string): Policy {
  const outputFolder = join(home, 'outputs/1')
  return { mode: 'ask', sandbox: 'off', allow: [], ask: [], deny: [], workspace, home, outputFolder }
}

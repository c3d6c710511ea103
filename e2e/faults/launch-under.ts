import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { APP, type Loom } from '../support/loom'
import type { LoomWindow } from '../support/window'

/** Starts the app through another command, such as one that gives it other mounts. */
export function launchUnder(loom: Loom, prefix: string[], folder: string): Promise<LoomWindow> {
  const words = [...prefix, process.env.LOOM_TEST_ELECTRON ?? '']
  const script = join(loom.userHome, 'launch')
  const quoted = words.map((word) => `'${word.replaceAll("'", `'\\''`)}'`)
  writeFileSync(script, `#!/bin/sh\nexec ${quoted.join(' ')} "$@"\n`, { mode: 0o700 })
  return loom.electron([APP, folder], script)
}

import { spawnSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'

const DAEMON = `const c = require("child_process").spawn("sleep", ["600"], { detached: true, stdio: "ignore" }); c.unref(); console.log(c.pid)`

/** Starts five children that are each hard to end in another way, and writes their ids to the file `pids`. */
export const STUBBORN_CHILDREN = `
sleep 600 & echo $! >> pids
trap '' TERM HUP INT; sleep 600 & echo $! >> pids; trap - TERM HUP INT
(set -m; sleep 600 & echo $! >> pids)
(set -m; env -i /bin/sleep 600 & echo $! >> pids)
'${process.execPath}' -e '${DAEMON}' | cat >> pids
`

/** Those of the five that still run. */
export function stillRunning(folder: string): string[] {
  const pids = readFileSync(join(folder, 'pids'), 'utf8').match(/^\d+$/gm) ?? []
  if (pids.length !== 5) throw new Error(`Expected five children, found ${pids.length}`)
  return pids.filter((pid) =>
    /^\s*[^Z\s]/.test(spawnSync('ps', ['-o', 'stat=', '-p', pid]).stdout.toString()),
  )
}

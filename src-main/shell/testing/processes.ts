import { spawnSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'

const DAEMON = `const c = require("child_process").spawn("sleep", ["600." + process.argv[1]], { detached: true, stdio: "ignore" }); c.unref(); console.log(c.pid)`

/**
 * Starts five children that are each hard to end in another way, and writes their ids to the file `pids`. A sandbox
 * has ids of its own, so they are found by the number in `tag`, which is part of their argument.
 */
export const STUBBORN_CHILDREN = `
tag=$RANDOM$RANDOM$RANDOM; echo $tag > tag
sleep 600.$tag & echo $! >> pids
trap '' TERM HUP INT; sleep 600.$tag & echo $! >> pids; trap - TERM HUP INT
(set -m; sleep 600.$tag & echo $! >> pids)
(set -m; env -i /bin/sleep 600.$tag & echo $! >> pids)
'${process.execPath}' -e '${DAEMON}' $tag | cat >> pids
`

/** Those of the five that still run. */
export function stillRunning(folder: string): string[] {
  const pids = readFileSync(join(folder, 'pids'), 'utf8').match(/^\d+$/gm) ?? []
  if (pids.length !== 5) throw new Error(`Expected five children, found ${pids.length}`)
  const argument = `sleep 600.${readFileSync(join(folder, 'tag'), 'utf8').trim()}`
  const listing = spawnSync('ps', ['-Aww', '-o', 'command='], { encoding: 'utf8' }).stdout
  return listing.split('\n').filter((line) => line.trimEnd().endsWith(argument))
}

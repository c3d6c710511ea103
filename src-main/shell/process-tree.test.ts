import { expect, test } from 'vitest'
import { parsePs } from './process-list'
import { membersOf } from './process-tree'

const MACOS_LISTING = `
    1     0     1 ??       Ss   /sbin/launchd
   40     1    40 ttys001  S+   node loom
   50    40    50 ttys002  Ss+  /bin/bash -c eval loom /bin/bash MARK
   51    50    50 ttys002  S+   sleep 1
   60    50    60 ttys002  S    /bin/bash -c eval HOME=/Users/me MARK=1
   61     1    61 ttys002  T    /bin/sleep 600
   62     1    62 ??       Ss   daemon MARK=1
   63    62    63 ??       S    worker
   64    60    60 ttys002  Z    <defunct>
   70     1    70 ??       S    unrelated OTHER=1
`

test("a command's tree holds its shell, orphans and daemons, and nobody else's process", () => {
  const members = membersOf(parsePs(MACOS_LISTING, 'MARK'), 50, new Set())
  expect(members.map(({ name }) => name)).toEqual(['bash', 'sleep', 'daemon', 'worker'])
})

test("a supervisor that has no terminal of its own yet does not claim those in Loom's", () => {
  const listing = '30 1 30 ttys001 S zsh\n40 30 40 ttys001 S+ node loom\n50 40 40 ttys001 R+ node loom'
  expect(membersOf(parsePs(listing, 'MARK'), 50, new Set())).toEqual([])
})

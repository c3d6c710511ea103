import { expect, test } from 'vitest'
import { Hooks } from '../config/schema'
import { scriptsOf } from './scripts'

test.each([
  ['./check.sh --strict report.txt', ['./check.sh']],
  ['CI=1 python3 -u "my hooks/lint.py" >> hook.log', ['my hooks/lint.py']],
  ['/usr/bin/env node "$LOOM_WORKSPACE"/a.js | tee out.txt && . ./b.sh', ['a.js', 'tee', './b.sh']],
  ['if ! timeout 5 ./a.sh; then jq -r .x | xargs ./b.sh; fi', ['./a.sh', 'jq', './b.sh', 'fi']],
  ['cd "$LOOM_WORKSPACE" && cd tools && python3 a.py', ['a.py', 'tools/a.py']],
  ['echo $(sh c.sh)>log', ['echo', 'c.sh']],
])('the hook %s runs %j', (command, scripts) => {
  expect(scriptsOf(Hooks.parse({ turn_end: command }))).toEqual(scripts)
})

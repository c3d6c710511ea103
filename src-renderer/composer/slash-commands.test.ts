import { expect, test } from 'vitest'
import { slashCommandsFor } from './slash-commands'

test.each([
  ['/c', ['/compact']],
  ['/compact keep the prices', ['/compact']],
  ['/process l', ['/process list']],
  ['/Process  run Pick a courier', ['/process run GOAL']],
  ['/process use ', ['/process use NAME_OR_PATH']],
  ['/processes are slow', []],
  ['/usr/bin/node is missing', []],
  ['What does /process do?', []],
])('%j is given the hints %j', (text, usages) => {
  expect(slashCommandsFor(text).map(({ usage }) => usage)).toEqual(usages)
})

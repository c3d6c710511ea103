import { expect, test } from 'vitest'
import { launchFailure } from './launch-failure.mjs'

type Exit = Parameters<typeof launchFailure>[0]
const electron = { path: '/dist/electron', platform: 'linux' } as const

test.each<[string, Exit]>([
  ['the user quits', { code: 0, signal: null, afterMs: 500 }],
  ['the user kills the app', { code: 137, signal: 'SIGKILL', afterMs: 500 }],
  ['the app crashes after an hour', { code: 139, signal: 'SIGSEGV', afterMs: 3_600_000 }],
])('the browser does not take over when %s', (_, exit) => {
  expect(launchFailure(exit, electron)).toBeUndefined()
})

test.each<[string, Exit]>([
  ['system library', { code: 127, signal: null, afterMs: 10 }],
  ['sudo chmod 4755', { code: 133, signal: 'SIGTRAP', afterMs: 200 }],
  ['exit code 1', { code: 1, signal: null, afterMs: 200 }],
])('a failed launch is explained with "%s"', (hint, exit) => {
  expect(launchFailure(exit, electron)).toContain(hint)
})

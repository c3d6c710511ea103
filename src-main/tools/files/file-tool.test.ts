import { chmodSync } from 'node:fs'
import { beforeAll, expect, onTestFinished, test } from 'vitest'
import { listDirectoryTool } from '../list-directory'
import { BUILT_IN_TOOLS } from '../registry'
import { fileBench } from '../testing/file-bench'

const NOBODY = 65_534

// The system denies root nothing. Each test file has a process of its own, so this one can give root up.
beforeAll(() => {
  if (process.getuid?.() === 0) process.setuid?.(NOBODY)
})

function lockedBench() {
  const bench = fileBench({ free: 'x', secret: 'x', 'closed/a': 'x', 'fixed/a': 'x' })
  for (const [path, mode] of Object.entries({ secret: 0o200, closed: 0o000, fixed: 0o555 })) {
    chmodSync(bench.at(path), mode)
    onTestFinished(() => chmodSync(bench.at(path), 0o700))
  }
  return bench
}

test.each([
  ['read_file', { path: 'secret' }, 'secret'],
  ['read_file', { path: 'closed/a' }, 'closed/a'],
  ['list_directory', { path: 'closed' }, 'closed'],
  ['glob_find', { pattern: '*', path: 'closed' }, 'closed'],
  ['ripgrep_search', { pattern: 'x', path: 'closed' }, 'closed'],
  ['edit_file', { path: 'secret', old_string: 'x', new_string: 'y' }, 'secret'],
  ['write_file', { path: 'fixed/a', content: 'y' }, 'fixed'],
  ['write_file', { path: 'fixed/new/a', content: 'y' }, 'fixed'],
  ['move_file', { source: 'free', destination: 'fixed/b' }, 'fixed'],
  ['move_file', { source: 'fixed/a', destination: 'b' }, 'fixed'],
  ['delete_file', { path: 'fixed/a' }, 'fixed'],
  ['delete_file', { path: 'closed' }, 'closed'],
])('%s of %j names what the system denies', async (name, args, denied) => {
  const tool = BUILT_IN_TOOLS.find((each) => each.name === name)!
  await expect(lockedBench().run(tool, args)).rejects.toMatchObject({
    code: 'tool_failed',
    message: `Cannot use ${denied}: the system denies access. Ask the user to check its permissions.`,
  })
})

test('a list marks a folder that it cannot open, and goes on', async () => {
  expect(await lockedBench().ask(listDirectoryTool, {})).toBe(
    'closed/ (cannot be read)\nfixed/\nfixed/a\nfree\nsecret',
  )
})

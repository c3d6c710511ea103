import { expect, test } from 'vitest'
import { SnapshotLimits } from '../../config/schema'
import { LeftOut } from './left-out'
import { isSettled } from './walk'

const file = (size: number, blocks: number) => ({
  size,
  blocks,
  ino: 0,
  dev: 0,
  isFile: () => true,
  isDirectory: () => false,
  isSymbolicLink: () => false,
})

test.each([
  ['darwin', 'a cloud-only file', file(20, 0), 'cloud'],
  ['darwin', 'an empty file', file(0, 0), undefined],
  ['darwin', 'a downloaded file', file(20, 8), undefined],
  ['win32', 'a cloud-only file', file(5000, 0), 'cloud'],
  ['win32', 'a file small enough to have no blocks', file(300, 0), undefined],
  ['linux', 'a sparse file', file(5000, 0), undefined],
  ['linux', 'a file of exactly 100 MB', file(104_857_600, 8), undefined],
  ['linux', 'a file just over 100 MB', file(104_857_601, 8), 'large'],
] as const)('on %s, %s is judged without reading it', (platform, _, stats, reason) => {
  expect(new LeftOut(SnapshotLimits.parse({}), '/home', platform).reasonFor('a', 'a', stats)).toBe(reason)
})

const NOW = 1_800_000_000_000

test.each([
  ['written a moment ago', -20.5, -20.5, false],
  ['written a second ago', -1000.5, -1000.5, true],
  ['written a second ago, on a disk that counts in seconds', -1000, -1000, false],
  ['given an old time a moment ago', -9e9, -20.5, false],
  ['unpacked with a time in the future', 9e9, -1000.5, true],
  ['on a server whose clock is ahead', 5000.5, 5000.5, false],
])('whether the stamp of a file %s is trusted', (_, modified, changed, trusted) => {
  expect(isSettled({ size: 1, ino: 1, mtimeMs: NOW + modified, ctimeMs: NOW + changed }, NOW)).toBe(trusted)
})

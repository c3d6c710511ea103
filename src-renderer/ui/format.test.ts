import { expect, test } from 'vitest'
import { duration, withTilde } from './format'

test.each([
  [12.4, '12 ms'],
  [999.7, '1 s'],
  [1540, '1.5 s'],
  [59_990, '1 min 0 s'],
  [125_000, '2 min 5 s'],
])('%d ms reads as %s', (ms, text) => {
  expect(duration(ms)).toBe(text)
})

test.each([
  ['/home/me/app', '/home/me', '~/app'],
  ['/home/me', '/home/me', '~'],
  ['/home/meadow', '/home/me', '/home/meadow'],
  ['C:\\Users\\me\\app', 'C:\\Users\\me', '~\\app'],
  ['/srv', '', '/srv'],
])('%s with the home %j is shown as %s', (path, home, shown) => {
  expect(withTilde(path, home)).toBe(shown)
})

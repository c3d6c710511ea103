import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { satisfies, type Lockfile } from './dependencies.mjs'
import { readJson, root } from './paths.mjs'

describe('an install', () => {
  const wanted = { packages: { '': {}, a: { version: '2' }, b: { version: '2', optional: true } } }

  test.each<[string, Lockfile['packages'], boolean]>([
    ['is kept when it lacks only packages for other platforms', { a: { version: '2' } }, true],
    ['is redone when a package is missing', { b: { version: '2' } }, false],
    ['is redone when a package has another version', { a: { version: '1' } }, false],
    ['is redone when an optional package is outdated', { a: { version: '2' }, b: { version: '1' } }, false],
  ])('%s', (_, packages, expected) => {
    expect(satisfies(wanted, { packages })).toBe(expected)
  })
})

describe('the lockfile', () => {
  const { packages } = readJson<Lockfile>(join(root, 'package-lock.json'))

  test('names no registry, so that it works with any mirror', () => {
    expect(Object.values(packages).filter((locked) => 'resolved' in locked)).toEqual([])
  })

  test('has the optional packages of every platform', () => {
    const names = new Set(Object.keys(packages).map((path) => path.split('node_modules/').at(-1)))
    const optional = Object.values(packages).flatMap((locked) =>
      Object.keys(locked.optionalDependencies ?? {}),
    )
    expect(optional.filter((name) => !names.has(name))).toEqual([])
    for (const platform of ['darwin-arm64', 'linux-x64', 'win32-x64']) {
      expect(names).toContain(`@vscode/ripgrep-${platform}`)
    }
  })
})

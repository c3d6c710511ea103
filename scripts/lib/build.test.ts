import { mkdirSync, mkdtempSync, renameSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { hashSources } from './build.mjs'

test.each<[string, (at: (path: string) => string) => void, boolean]>([
  ['an edited source makes', (at) => writeFileSync(at('src-main/a.ts'), 'new'), true],
  ['a deleted source makes', (at) => rmSync(at('src-main/a.ts')), true],
  ['a renamed source makes', (at) => renameSync(at('src-main/a.ts'), at('src-main/b.ts')), true],
  ['a new lockfile makes', (at) => writeFileSync(at('package-lock.json'), '{}'), true],
  ['a source saved unchanged does not make', (at) => writeFileSync(at('src-main/a.ts'), 'old'), false],
  ['a new test does not make', (at) => writeFileSync(at('src-main/a.test.ts'), ''), false],
])('%s the build stale', (_, change, stale) => {
  const checkout = mkdtempSync(join(tmpdir(), 'loom-sources-'))
  onTestFinished(() => rmSync(checkout, { recursive: true }))
  mkdirSync(join(checkout, 'src-main'))
  writeFileSync(join(checkout, 'src-main/a.ts'), 'old')

  const before = hashSources(checkout)
  change((path) => join(checkout, path))
  expect(hashSources(checkout) !== before).toBe(stale)
})

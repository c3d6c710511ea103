import { spawnSync } from 'node:child_process'
import {
  copyFileSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join, sep } from 'node:path'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { z } from 'zod'
import { findCycle } from '@shared/plan'
import { inModules, root } from './lib/paths.mjs'

const REFUSED = [
  ['src-main/store/a.ts', '../tools/tool'],
  ['src-main/policy/deep/a.ts', '../../agent/turn'],
  ['src-main/errors.ts', './service/service'],
  ['src-main/tools/a.ts', '../models/model'],
  ['src-main/models/a.ts', '../tools/tool'],
  ['src-main/agent/a.ts', '../tasks/plan'],
  ['src-main/agent/b.ts', '../mcp/pool'],
  ['src-main/tasks/a.ts', '../service'],
  ['src-main/service/a.ts', '../server/http'],
  ['src-main/server/a.ts', '../cli/main'],
  ['src-main/cli/a.ts', '../desktop/window'],
  ['src-main/desktop/a.ts', '../cli/main'],
  ['src-main/cli/b.ts', 'electron'],
  ['src-main/config/a.ts', 'electron/main'],
  ['src-main/service/b.ts', '../../src-renderer/app'],
  ['src-main/service/c.ts', './testing/fixture'],
  ['src-main/store/b.ts', '../../bench/report'],
  ['src-preload/a.ts', '../src-main/errors'],
  ['src-renderer/ui/a.tsx', '../../src-main/errors'],
  ['src-renderer/ui/b.tsx', '../sessions/store'],
  ['src-renderer/ui/markdown/a.tsx', '../../sessions/store'],
  ['src-renderer/client/a.ts', '../ui/errors'],
  ['src-renderer/b.ts', 'electron'],
  ['src-renderer/c.ts', 'node:fs'],
  ['src-shared/a.ts', 'yaml'],
  ['src-shared/b.ts', '../src-main/errors'],
] as const

const ALLOWED = [
  ['src-main/cli/ok.ts', '../server/http'],
  ['src-main/desktop/ok.ts', 'electron'],
  ['src-main/agent/ok.ts', '../tools/tool'],
  ['src-main/models/ok.ts', './tools'],
  ['src-main/store/ok.ts', '@shared/events'],
  ['src-main/store/ok.test.ts', '../service/service'],
  ['src-main/store/testing/ok.ts', '../../service/service'],
  ['src-preload/ok.ts', 'electron'],
  ['src-renderer/ok.ts', '@shared/events'],
  ['src-renderer/ui/markdown/ok.tsx', '../button'],
  ['src-shared/ok.ts', 'zod'],
  ['src-shared/sibling.ts', './events'],
] as const

const Report = z.object({ diagnostics: z.array(z.object({ filename: z.string(), code: z.string() })) })
const project = mkdtempSync(join(tmpdir(), 'loom-layers-'))
let report: z.infer<typeof Report>

function write(file: string, text: string) {
  mkdirSync(dirname(join(project, file)), { recursive: true })
  writeFileSync(join(project, file), text)
}

function brokenRules(file: string) {
  return report.diagnostics.filter(({ filename }) => join(filename) === join(file)).map(({ code }) => code)
}

beforeAll(() => {
  copyFileSync(join(root, '.oxlintrc.json'), join(project, '.oxlintrc.json'))
  for (const [file, target] of [...REFUSED, ...ALLOWED]) write(file, `export { thing } from '${target}'\n`)
  write('src-main/cli/lazy.ts', "export const electron = await import('electron')\n")
  write('src-main/store/hen.ts', "export { egg as hen } from './egg'\n")
  write('src-main/store/egg.ts', "export { hen as egg } from './hen'\n")
  const lint = spawnSync(process.execPath, [inModules('oxlint/bin/oxlint'), '--format=json'], {
    cwd: project,
  })
  report = Report.parse(JSON.parse(lint.stdout.toString()))
})

afterAll(() => rmSync(project, { recursive: true }))

test.each(REFUSED)('%s may not import %s', (file) => {
  expect(brokenRules(file)).toEqual(['eslint(no-restricted-imports)'])
})

test.each(ALLOWED)('%s may import %s', (file) => {
  expect(brokenRules(file)).toEqual([])
})

test('an import on first use is held to the layers too', () => {
  expect(brokenRules('src-main/cli/lazy.ts')).toEqual(['eslint(no-restricted-imports)'])
})

test('two files may not import each other', () => {
  expect(brokenRules('src-main/store/hen.ts')).toEqual(['import(no-cycle)'])
})

/** The linter takes the lowest folders for one layer, and lets a circle of types pass. */
test('no folders of the engine import each other, also not by a type or on first use', () => {
  const engine = join(root, 'src-main')
  const folderOf = (path: string) => (path.includes(sep) ? path.slice(0, path.indexOf(sep)) : '.')
  const imported = new Map<string, Set<string>>()
  for (const file of readdirSync(engine, { recursive: true, encoding: 'utf8' })) {
    if (!file.endsWith('.ts') || /\.test\.|\btesting\b/.test(file)) continue
    const others = imported.get(folderOf(file)) ?? new Set()
    const text = readFileSync(join(engine, file), 'utf8')
    for (const [, path = ''] of text.matchAll(/(?:from |import\()'(\.[^']+)'/g))
      others.add(folderOf(join(dirname(file), path)))
    others.delete(folderOf(file))
    imported.set(folderOf(file), others)
  }
  expect(imported.get('agent')).toContain('tools')
  expect(findCycle([...imported].map(([id, others]) => ({ id, depends_on: [...others] })))).toBeUndefined()
})

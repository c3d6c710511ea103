import { readFileSync } from 'node:fs'
import { dirname, resolve } from 'node:path'
import { expect, test } from 'vitest'

const SHARED = resolve(import.meta.dirname, '../../src-shared')
const STATIC_IMPORT = /^(?:import|export) (?!type )(?:[\w\s{},*]+ from )?'(.+)'$/gm

test('the app needs no library to open its window', () => {
  const files = new Set([resolve(import.meta.dirname, 'main.ts')])
  const libraries = new Set<string>()
  for (const file of files) {
    for (const [, name = ''] of readFileSync(file, 'utf8').matchAll(STATIC_IMPORT)) {
      const path = name.replace('@shared', SHARED)
      if (path !== name || name.startsWith('.')) files.add(resolve(dirname(file), `${path}.ts`))
      else if (!name.startsWith('node:')) libraries.add(name)
    }
  }
  expect([...libraries]).toEqual(['electron'])
})

import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, it } from 'vitest'

const RENDERER = join(import.meta.dirname, '..')

// All stylesheets share one page, so a name that two features define gives each the other's look.
it('defines each class in one stylesheet', () => {
  const files = readdirSync(RENDERER, { recursive: true, encoding: 'utf8' }).filter((name) =>
    name.endsWith('.css'),
  )
  const homes = new Map<string, Set<string>>()
  for (const file of files) {
    for (const [, name = ''] of readFileSync(join(RENDERER, file), 'utf8').matchAll(
      /^(\.[\w-]+)(?:,| \{)$/gm,
    ))
      homes.set(name, (homes.get(name) ?? new Set()).add(file))
  }
  expect(homes.size).toBeGreaterThan(100)
  expect([...homes].filter(([, places]) => places.size > 1)).toEqual([])
})

import { rmSync, symlinkSync } from 'node:fs'
import { createRequire } from 'node:module'
import { join } from 'node:path'
import { expect, it } from 'vitest'
import { tempFolder } from '../testing/temp'
import { keepPackage } from './keep'

it("a task's copy stands alone, and its libraries find each other where pnpm linked them", async () => {
  const store = 'node_modules/.pnpm/a@1/node_modules'
  const folder = tempFolder({
    [`${store}/a/index.js`]: "module.exports = [require('b'), require('far')]",
    [`${store}/b/index.js`]: "module.exports = 'b'",
  })
  const far = tempFolder({ 'index.js': "module.exports = 'far'" })
  symlinkSync(join(folder, store, 'a'), join(folder, 'node_modules/a'), 'junction')
  symlinkSync(far, join(folder, 'node_modules/far'), 'junction')
  const copy = join(tempFolder(), 'copy')

  await keepPackage(folder, copy)

  for (const gone of [folder, far]) rmSync(gone, { recursive: true })
  expect(createRequire(join(copy, 'index.js'))('a')).toEqual(['b', 'far'])
})

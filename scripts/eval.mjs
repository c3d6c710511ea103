import { buildIfStale } from './lib/build.mjs'
import { main } from './lib/report.mjs'
import { setUp } from './lib/setup.mjs'
import { importTypeScript } from './lib/typescript.mjs'

await main(async () => {
  await setUp()
  await buildIfStale()
  await importTypeScript('eval/main.ts')
})

import { build } from './lib/build.mjs'
import { main } from './lib/report.mjs'
import { setUp } from './lib/setup.mjs'

await main(async () => {
  await setUp()
  await build()
})

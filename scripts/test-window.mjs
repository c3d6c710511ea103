import { buildIfStale } from './lib/build.mjs'
import { main } from './lib/report.mjs'
import { setUp } from './lib/setup.mjs'
import { runWindowTests } from './lib/window-tests.mjs'

await main(async () => {
  await setUp()
  await buildIfStale()
  await runWindowTests(process.argv.slice(2))
})
